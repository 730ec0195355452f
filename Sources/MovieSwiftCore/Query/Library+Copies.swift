import Platform

/// A copy with its files, if this machine has any.
package struct ShelvedCopy: Equatable, Sendable {
  package let copy: Copy
  package let files: CopyFiles?

  /// The fields that scripts and exports have in common. It names no path.
  package var portableJSON: JSON {
    let details = copy.details
    return .object([
      "format": details.format, "edition": details.edition, "place": details.place, "barcode": details.barcode,
      "note": details.note, "lent_to": details.loan?.borrower, "due": details.loan?.due, "lent_on": details.loan?.since,
      "added": copy.added, "uid": copy.uid,
    ])
  }

  /// The resolution, as in "1080p".
  package var resolution: String? { files?.streams?.resolution.map { "\($0)p" } }
}

extension Library {
  /// Returns the film's copies, oldest first.
  package func copies(of film: MovieID) throws -> [ShelvedCopy] {
    try shelved(database.table(DataKinds.copies).rows(where: "json_extract(body, '$.film') = \(film.description)"))
  }

  package func copies(ofAny films: some Sequence<MovieID>) throws -> [Copy.ID: Copy] {
    try database.table(DataKinds.copies).rows(
      where: "json_extract(body, '$.film') IN (SELECT +value FROM json_each(\(Array(films).json.text)))")
  }

  package func allCopies() throws -> [ShelvedCopy] { try shelved(database.table(DataKinds.copies).all()) }

  package func lentCopies() throws -> [Copy] {
    try database.table(DataKinds.copies).rows(where: "json_extract(body, '$.details.loan') IS NOT NULL").values
      .sorted(on: \.id)
  }

  package func copy(_ id: Copy.ID) throws -> Copy? { try database.table(DataKinds.copies).row(id) }

  package func copy(withHiddenID uid: String) throws -> Copy? {
    try database.table(DataKinds.copies).rows(where: "json_extract(body, '$.uid') = \(uid)").values.min {
      $0.id < $1.id
    }
  }

  package func copyIDs() throws -> [Copy.ID] { try database.rows("SELECT id FROM copy") { $0.count(0) } }

  package func ownedFilmCount() throws -> Int {
    try database.integer("SELECT count(DISTINCT json_extract(body, '$.film')) FROM copy") ?? 0
  }

  /// Returns the files of every scanned copy, by the copy's id.
  package func scannedFiles() throws -> [Copy.ID: CopyFiles] { try database.table(DataKinds.copyFiles).all() }

  /// Returns nil if this machine has no files of the copy.
  package func files(ofCopy id: Copy.ID) throws -> CopyFiles? { try database.table(DataKinds.copyFiles).row(id) }

  package func scannedFolders() throws -> [String] { try database.table(DataKinds.scanFolders).all().keys.sorted() }

  /// Returns the ids that have not been handed out yet. They stay free only while a write transaction lasts.
  package func freshIDs() throws -> IDSequence { try revision().lastIDs }

  private func shelved(_ copies: [Copy.ID: Copy]) throws -> [ShelvedCopy] {
    try copies.values.sorted(on: \.id).map {
      ShelvedCopy(copy: $0, files: try database.table(DataKinds.copyFiles).row($0.id))
    }
  }
}
