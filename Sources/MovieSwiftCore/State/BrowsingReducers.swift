let fanClubReducer: Reducer<[Int: Person], MoviesAction> = Reducer { action in
  switch action {
  case .follow(let person):
    [.row(person.id) { $0 = $0 ?? Person(id: person.id, name: person.name, department: person.department) }]
  case .unfollow(let id): [.row(id) { $0 = nil }]
  default: []
  }
}

let filtersReducer: Reducer<[String: DiscoverFilter], MoviesAction> = Reducer { action in
  switch action {
  case .saveFilter(let filter): [.row(Folding.caseless(filter.name)) { $0 = filter }]
  case .removeFilter(let name): [.row(Folding.caseless(name)) { $0 = nil }]
  default: []
  }
}
