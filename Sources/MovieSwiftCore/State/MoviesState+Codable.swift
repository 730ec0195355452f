import Platform

/// Written out so that equal states give equal JSON, and so that a state saved before a part existed still loads.
extension MoviesState: Codable {
  private enum CodingKeys: CodingKey {
    case movies, records, customLists, wishlist, seen, liked, fanClub, filters, aliases, importedFilms, importSources,
      sync, pages
  }

  public init(from decoder: any Decoder) throws {
    let parts = try decoder.container(keyedBy: CodingKeys.self)
    movies = try parts.decode([MovieID: Movie].self, forKey: .movies)
    records = try parts.decode([MovieID: FilmRecord].self, forKey: .records)
    customLists = try parts.decode([CustomList].self, forKey: .customLists).keyed(by: \.id)
    wishlist = try parts.decode(ListContents.self, forKey: .wishlist)
    seen = try parts.decode(ListContents.self, forKey: .seen)
    liked = try parts.decode(ListContents.self, forKey: .liked)
    fanClub = try parts.decode([Int: Person].self, forKey: .fanClub)
    filters = try parts.decode([String: DiscoverFilter].self, forKey: .filters)
    aliases = try parts.decode([MovieID: MovieID].self, forKey: .aliases)
    importedFilms = try parts.decode([String: ImportedFilm].self, forKey: .importedFilms)
    importSources = try parts.decode([String: ImportSource].self, forKey: .importSources)
    sync = try parts.decodeIfPresent([String: SyncState].self, forKey: .sync) ?? [:]
    pages = try parts.decodeIfPresent([String: CachedPage].self, forKey: .pages) ?? [:]
  }

  public func encode(to encoder: any Encoder) throws {
    var parts = encoder.container(keyedBy: CodingKeys.self)
    try parts.encode(movies, forKey: .movies)
    try parts.encode(records, forKey: .records)
    try parts.encode(customLists.values.sorted(on: \.id), forKey: .customLists)
    try parts.encode(wishlist, forKey: .wishlist)
    try parts.encode(seen, forKey: .seen)
    try parts.encode(liked, forKey: .liked)
    try parts.encode(fanClub, forKey: .fanClub)
    try parts.encode(filters, forKey: .filters)
    try parts.encode(aliases, forKey: .aliases)
    try parts.encode(importedFilms, forKey: .importedFilms)
    try parts.encode(importSources, forKey: .importSources)
    try parts.encode(sync, forKey: .sync)
    try parts.encodeIfPresent(pages.nonEmpty, forKey: .pages)
  }
}
