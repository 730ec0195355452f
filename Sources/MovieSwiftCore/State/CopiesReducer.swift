import Platform

let copiesReducer: Reducer<[Copy.ID: Copy], MoviesAction> = Reducer { action in
  switch action {
  case .forget(let film): return [.whole { copies in copies = copies.filter { $0.value.film != film } }]
  case .addCopy(let copy, _): return [.row(copy.id) { $0 = copy }]
  case .editCopy(let id, let old, let new):
    return [
      .row(id) { copy in
        guard let details = copy?.details else { throw Problem.noCopy(String(id)) }
        copy?.details = details.following(from: old, to: new)
      }
    ]
  case .removeCopy(let id): return [.row(id) { $0 = nil }]
  default: return []
  }
}

extension DataKinds {
  static let copies: DataKind<Copy.ID, Copy> = DataKind(
    keyPath: \.copies, name: "copies", table: "copy", sinceFormat: 4, whenRelinked: .follows(Self.follow),
    whenShared: .travelsInPieces { _, old, new, _ in [old, new].compactMap { copy in copy.map { .copy($0.uid) } } },
    filmOfRow: { $0.film }, isNumbered: true)

  /// By the copy's id.
  static let copyFiles: DataKind<Copy.ID, CopyFiles> = DataKind(
    keyPath: \.copyFiles, name: "copyFiles", table: "copy_files", sinceFormat: 4, whenRelinked: .stays,
    whenShared: .staysHere)

  static let scanFolders: DataKind<String, CalendarDate> = DataKind(
    keyPath: \.scanFolders, name: "scanFolders", table: "scan_folder", sinceFormat: 4, whenRelinked: .stays,
    whenShared: .staysHere)

  private static func follow(_ copies: inout [Copy.ID: Copy], _ old: MovieID, _ new: MovieID) {
    for (id, copy) in copies where copy.film == old { copies[id]?.film = new }
  }
}

extension IDSequence {
  package mutating func nextCopy() -> Copy.ID { next(in: DataKinds.copies) }
}

extension Problem {
  package static func noCopy(_ id: String) -> Problem {
    Problem(.notFound, "You have no copy \(id).", "Run `movies copies` to see your copies and their ids.")
  }
}
