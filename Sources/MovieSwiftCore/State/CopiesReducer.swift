import Platform

let copiesReducer: Reducer<[Copy.ID: Copy], MoviesAction> = Reducer { action in
  switch action {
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

extension IDSequence {
  package mutating func nextCopy() -> Copy.ID { next(in: DataKinds.copies) }
}

extension Problem {
  package static func noCopy(_ id: String) -> Problem {
    Problem(.notFound, "You have no copy \(id).", "Run `movies copies` to see your copies and their ids.")
  }
}
