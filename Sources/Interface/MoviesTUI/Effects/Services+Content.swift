import MovieSwiftCore
import MoviesCatalog
import MoviesCollection
import MoviesServices
import MoviesViews
import Platform

extension Services {
  /// Asks the same services as the commands do.
  func content(for request: PageRequest) async throws -> Content {
    let range = PageRange(limit: request.limit)
    switch request.source {
    case .home:
      return Content(
        home: HomeContent(try home(latest: HomeContent.mostRows), isLibraryEmpty: try library.isCollectionEmpty()))
    case .list(let list):
      let films = try finder.films(on: list, request.order, filter: Query(request.filter))
      let hasBlurbs = films.contains { film in film.place?.note != nil }
      return Content(films: films, hasBlurbs: hasBlurbs, summary: ListProgress(films).words)
    case .owned: return try shelf(for: request)
    case .diary:
      let entries = try finder.diary(matching: Query(request.filter), order: request.order)
      return Content(
        films: entries.map(\.film), viewings: entries.map(\.viewing), summary: entries.count.counted("viewing"))
    case .search:
      let films = try finder.films(matching: Query(request.filter), request.order)
      return Content(films: films, summary: "\(films.count.grouped) in your collection")
    case .tags:
      let tags = try diary.tags()
      return Content(tags: tags, summary: tags.count.counted("tag"))
    case .company: return try company()
    case .friend(let name): return try await comparison(with: name, for: request)
    case .goals: return Content(goals: try goals.all())
    case .goal(let name):
      let progress = try goals.progress(ofGoalNamed: name)
      return Content(films: progress.films, goal: progress)
    case .ownReviews(let film, let only): return try ownReviews(of: film, only: only)
    case .stats:
      return Content(
        stats: try stats(matching: Query(request.filter), year: request.facet?.year),
        facets: try library.viewingYears().map(Facet.year))
    case .pick: return try await picks(for: request)
    case .recommended:
      return Content(films: try await suggestions.recommend(Query(request.filter), limit: request.limit))
    case .offers(let film):
      return Content(offers: try await details.extras(of: Movie(film)).offers[settings.region] ?? [])
    case .chart(let chart): return Content(films: try await browse.films(on: chart, range))
    case .similar(let film): return Content(films: try await browse.films(like: film, recommended: false, range))
    case .series(let film):
      let series = try await browse.series(of: film)
      return Content(
        films: series?.films ?? [], summary: series.map { "\($0.name), \(ListProgress($0.films).words)" } ?? "")
    case .discover: return Content(deck: Deck(try await discover.deal(DiscoverFilter(), count: 100)))
    case .film: return Content()
    case .reviews(let film):
      return Content(reviews: try await details.extras(of: Movie(film), withEnglishReviews: true).reviews)
    case .cast(let film):
      let extras = try await details.extras(of: Movie(film))
      let credits =
        extras.crew.filter { $0.role == "Director" } + extras.cast + extras.crew.filter { $0.role != "Director" }
      return Content(people: credits.map { Content.Credit(person: $0.person, name: $0.name, role: $0.role ?? "") })
    case .person(let id, _):
      let profile = try await people.profile(of: id, role: request.facet?.role)
      let films = try finder.arrange(profile.films, matching: Query(request.filter), request.order)
      return Content(
        films: films, person: profile, facets: profile.roles.map(Facet.role), summary: profile.progress.words)
    case .fanClub:
      let members = try await people.fanClub().map { person, coming in
        Content.Credit(
          person: person.id, name: person.name,
          role: coming.isEmpty ? "" : "Coming: " + coming.map(\.film.label).joined(separator: ", "))
      }
      return Content(people: members)
    case .toCheck: return try matchesToCheck()
    case .unmatched: return try await unmatchedFilms()
    case .ownFilms: return try ownFilms()
    case .correction(let match):
      return Content(films: try await search.films(request.filter.nonBlank ?? match.clue.title, limit: 20))
    case .candidates(_, let ids):
      return Content(films: try library.rows(for: await details.completing(ids.compactMap(library.movie))))
    }
  }

  private func shelf(for request: PageRequest) throws -> Content {
    let found = try finder.copies(matching: Query(request.filter), request.order)
    let copies = Dictionary(grouping: found.map(\.copy), by: \.copy.film)
    var films = found.map(\.film).uniqued(by: \.id)
    for index in films.indices {
      films[index].remark = copies[films[index].id]?.map { $0.loanWords ?? $0.kind }.compactMap(\.nonEmpty).joined(
        separator: ", ")
    }
    let lent = copies.values.joined().count { $0.copy.details.loan != nil }
    return Content(films: films, summary: films.count.counted("film") + (lent > 0 ? ", \(lent.grouped) lent" : ""))
  }

  /// Returns the one entry, or else all the film's entries that have a review, the latest first.
  private func ownReviews(of film: Film, only id: Viewing.ID?) throws -> Content {
    guard let row = try library.row(film.id), let record = try library.record(film.id) else { return Content() }
    let viewings = record.viewings.reversed().filter { viewing in id == nil ? viewing.note != nil : viewing.id == id }
    return Content(films: viewings.map { _ in row }, viewings: viewings)
  }

  func findings(for words: String) async throws -> Findings {
    let films = try await search.films(words, limit: 20)
    // The search has just brought what TMDB has for these words, or shown that it is away.
    let guessing = films.isEmpty ? self : with(.cacheOnly)
    let nearest = try await guessing.search.nearest(to: words, limit: 1).first
    let typedTitle = Folding.key(FilmName.splitYear(from: words.trimmed).title)
    return Findings(films: films, guess: nearest.flatMap { film in Folding.key(film.title) == typedTitle ? nil : film })
  }
}
