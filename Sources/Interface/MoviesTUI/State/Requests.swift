import MovieSwiftCore
import Platform
import TerminalKit

// What to fetch is derived from the state. Watchers follow these key paths and start an effect for each new value, and
// the reducer accepts an answer only while its request is still the current one.

struct PageRequest: Equatable, Sendable {
  let source: Source
  let filter: String
  let order: Ordering
  let facet: Facet?
  let limit: Int
  let attempt: Int
  var revision: Int

  /// Whether nothing but the collection has changed since `earlier`.
  func refreshes(_ earlier: PageRequest?) -> Bool {
    var earlier = earlier
    earlier?.revision = revision
    return earlier == self
  }

  /// Whether this request filters or sorts differently from `earlier`.
  func rearranges(_ earlier: PageRequest?) -> Bool {
    guard let earlier else { return false }
    return filter != earlier.filter || order != earlier.order || facet != earlier.facet
  }
}

struct DetailRequest: Equatable, Sendable {
  let film: Film
  let attempt: Int
  let revision: Int
}

struct FormRequest: Equatable, Sendable {
  /// The film to look up earlier viewings of. It is set only for a new viewing of a single film.
  let film: MovieID?
  let day: CalendarDate?
  let revision: Int
}

struct PictureRequest: Equatable, Sendable {
  let keys: [Pictures.Key]
  let attempt: Int
}

extension BrowserState {
  var pageRequest: PageRequest {
    PageRequest(
      source: page.source, filter: page.filter, order: page.order, facet: page.facet, limit: page.limit,
      attempt: attempt, revision: page.source.isDealt ? 0 : revision)
  }

  var formRequest: FormRequest? {
    guard let form = overlay?.form, form.fields.count > 1 else { return nil }
    guard case .newViewing(let films) = form.subject, films.count == 1 else {
      return FormRequest(film: nil, day: nil, revision: revision)
    }
    return FormRequest(film: films[0].id, day: try? form.day(today: today), revision: revision)
  }

  /// Whether a search has both its local results and TMDB's, so no more rows will come.
  var isSearchAnswered: Bool {
    page.content.answered == pageRequest && remoteRequest != nil && page.remote.phase(of: remoteRequest) != .loading
  }

  /// The search to send to TMDB. TMDB has no query fields, so it is asked only for plain words or a film's name.
  var remoteRequest: PageRequest? {
    guard page.source == .search, let name = try? FilmName(page.filter) else { return nil }
    guard case .title(let words, _) = name else { return pageRequest }
    return (try? Query(words))?.hasFields == true ? nil : pageRequest
  }

  var detailRequest: DetailRequest? { page.film.map { DetailRequest(film: $0, attempt: attempt, revision: revision) } }

  /// The current film's profile, once it has loaded.
  var profile: FilmProfile? {
    guard let profile = detail.value, profile.row.id == page.film?.id else { return nil }
    return profile
  }

  var posterPath: String? { profile?.movie.posterPath ?? page.row(page.cursor)?.posterPath }

  var pictureRequest: PictureRequest {
    let geometry = Geometry(self)
    var keys: [Pictures.Key] = []
    if let size = geometry.poster, let path = posterPath { keys.append(Pictures.Key(path: path, size: size)) }
    if let wall = geometry.wall {
      let paths = geometry.visible(of: page).compactMap { index in page.row(index)?.posterPath }
      keys += paths.map { path in Pictures.Key(path: path, size: wall.poster) }
    }
    return PictureRequest(keys: keys, attempt: attempt)
  }

  var nextJob: Job? { jobs.first }
}
