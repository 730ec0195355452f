let fanClubReducer: Reducer<[Int: Person], MoviesAction> = Reducer { action in
  switch action.ownKind {
  case .follow(let person):
    [.row(person.id) { $0 = $0 ?? Person(id: person.id, name: person.name, department: person.department) }]
  case .unfollow(let id): [.row(id) { $0 = nil }]
  default: []
  }
}

let filtersReducer: Reducer<[String: DiscoverFilter], MoviesAction> = Reducer { action in
  guard case .saveFilter(let filter) = action.ownKind else { return [] }
  return [.row(Folding.caseless(filter.name)) { $0 = filter }]
}
