import Platform

/// A film's own page, with every part that one request appends to it.
struct TMDBMoviePage: Decodable, Sendable {
  static let appended: String =
    "credits,keywords,release_dates,alternative_titles,videos,images,reviews,watch/providers"

  private struct Results<Item: Decodable & Sendable>: Decodable {
    @Readable var results: [Item]
  }

  private struct Credits: Decodable {
    struct Credit: Decodable {
      let id: Int, name: String
      @Lenient var character: String?
      @Lenient var job: String?
      @Lenient var gender: Int?
    }
    @Readable var cast: [Credit]
    @Readable var crew: [Credit]
  }

  private struct Keywords: Decodable {
    @Readable var keywords: [Named]
  }

  private struct Titles: Decodable {
    struct Title: Decodable { let title: String }
    @Readable var titles: [Title]
  }

  private struct ReleasesByRegion: Decodable {
    @Required var results: [Releases]
  }

  private struct Releases: Decodable {
    struct Release: Decodable {
      @Lenient var certification: String?
      @Lenient var releaseDate: String?
      @Lenient var type: MovieExtras.Release.Kind?

      var release: MovieExtras.Release? {
        guard let type, let day = CalendarDate(tmdb: releaseDate), day.day != nil else { return nil }
        return MovieExtras.Release(type, on: day)
      }
    }
    let iso31661: String
    @Readable var releaseDates: [Release]
  }

  private struct Country: Decodable { let iso31661: String }

  private struct Company: Decodable { let name: String }

  private struct Video: Decodable { let name: String, key: String, site: String, type: String }

  private struct Images: Decodable {
    struct Image: Decodable { let filePath: String, width: Int?, height: Int? }
    @Readable var posters: [Image]
    @Readable var backdrops: [Image]
  }

  private struct Providers: Decodable {
    let results: [String: Lenient<[String: Readable<TMDBService>]>]
  }

  private struct Translations: Decodable {
    struct Translation: Decodable {
      struct Text: Decodable {
        @Lenient var title: String?
        @Lenient var overview: String?
        @Lenient var tagline: String?
      }
      let iso6391: String, data: Text
      @Lenient var iso31661: String?
    }
    @Readable var translations: [Translation]

    /// Returns the texts in a language, the American one first, since that is TMDB's default.
    func texts(in language: String) -> [Translation.Text] {
      let fitting = translations.filter { $0.iso6391 == language.prefix(2) }
      return (fitting.filter { $0.iso31661 == "US" } + fitting.filter { $0.iso31661 != "US" }).map(\.data)
    }
  }

  private struct Parts: Decodable {
    @Lenient var imdbId: String?
    @Lenient var runtime: Int?
    @Lenient var tagline: String?
    @Readable var genres: [Named]
    @Lenient var belongsToCollection: Named?
    @Readable var productionCountries: [Country]
    @Readable var originCountry: [String]
    @Readable var productionCompanies: [Company]
    @Lenient var credits: Credits?
    @Lenient var keywords: Keywords?
    @Lenient var alternativeTitles: Titles?
    @Lenient var releaseDates: ReleasesByRegion?
    @Lenient var videos: Results<Video>?
    @Lenient var images: Images?
    @Lenient var reviews: Results<TMDBReview>?
    @Lenient var translations: Translations?
  }

  private enum SlashedKey: String, CodingKey { case providers = "watch/providers" }

  private let row: TMDBMovie
  private let parts: Parts
  private let providers: Providers?

  init(from decoder: any Decoder) throws {
    row = try TMDBMovie(from: decoder)
    parts = try Parts(from: decoder)
    providers = try? decoder.container(keyedBy: SlashedKey.self).decode(Providers.self, forKey: .providers)
  }

  func movie(fetchedAt now: Date, language: String) -> Movie? {
    guard var movie = row.movie(fetchedAt: now) else { return nil }
    let english = parts.translations?.texts(in: "en") ?? []
    movie.overview = movie.overview ?? english.compactMap { $0.overview?.nonBlank }.first.map(PlainText.withUnixLines)
    if let translations = parts.translations, !language.hasPrefix("en") {
      // A translation's title is empty where it is the original one.
      let englishTitle = english.first?.title?.nonBlank ?? movie.originalTitle ?? movie.title
      let isTranslated = translations.texts(in: language).contains { $0.title == movie.title }
      if movie.seemsUntranslated(into: language), !isTranslated { movie.title = englishTitle }
      movie.englishTitle = englishTitle
    }
    movie.imdbID = parts.imdbId?.nonBlank
    movie.runtime = parts.runtime.flatMap { (1...1_000_000).contains($0) ? $0 : nil }
    movie.genres = parts.genres.map { Genres.names[$0.id] ?? $0.name }
    movie.directors = parts.credits?.crew.filter { $0.job == "Director" }.map(\.name).uniqued() ?? []

    var details = MovieDetails()
    details.textLanguage = language
    details.tagline = parts.tagline?.nonBlank ?? english.first?.tagline?.nonBlank
    details.cast = Array((parts.credits?.cast.map(\.name).uniqued() ?? []).prefix(30))
    details.keywords = parts.keywords?.keywords.map(\.name) ?? []
    details.otherTitles = parts.alternativeTitles?.titles.map(\.title).uniqued() ?? []
    details.series = parts.belongsToCollection
    for region in parts.releaseDates?.results ?? [] {
      details.certificates[region.iso31661] = region.releaseDates.compactMap { $0.certification?.nonBlank }.first
    }
    details.streaming = offers.compactMapValues(\.streamingServices.nonEmpty)
    details.making = making
    movie.details = details
    return movie
  }

  private var making: Production {
    let crew = Dictionary(grouping: parts.credits?.crew ?? []) { credit in Role(job: credit.job ?? "") }
    func names(_ role: Role) -> [String] { crew[role, default: []].map(\.name).uniqued() }
    let countries = parts.productionCountries.map(\.iso31661).nonEmpty ?? parts.originCountry
    return Production(
      countries: countries.filter { $0.utf8.count == 2 }.map { $0.uppercased() }.uniqued(),
      studios: parts.productionCompanies.compactMap(\.name.nonBlank).uniqued(), writers: names(.writer),
      composers: names(.composer), cinematographers: names(.cinematographer),
      directorGenders: crew[.director, default: []].compactMap { $0.gender.flatMap(Gender.init(tmdbNumber:)) }.uniqued()
    )
  }

  var extras: MovieExtras {
    var extras = MovieExtras()
    extras.cast = parts.credits?.cast.map { .init(person: $0.id, name: $0.name, role: $0.character?.nonBlank) } ?? []
    extras.crew = parts.credits?.crew.map { .init(person: $0.id, name: $0.name, role: $0.job?.nonBlank) } ?? []
    extras.reviews = parts.reviews?.results.map(\.review) ?? []
    let videos: [MovieExtras.Video] = (parts.videos?.results ?? []).compactMap { video in
      let start = ["YouTube": "https://www.youtube.com/watch?v=", "Vimeo": "https://vimeo.com/"][video.site]
      return start.map { .init(name: video.name, kind: video.type, address: $0 + video.key.percentEncoded()) }
    }
    extras.videos = videos.filter { $0.kind == "Trailer" } + videos.filter { $0.kind != "Trailer" }
    for (kind, images) in [("poster", parts.images?.posters), ("backdrop", parts.images?.backdrops)] {
      extras.images += (images ?? []).prefix(20).map {
        .init(kind: kind, path: $0.filePath, width: $0.width, height: $0.height)
      }
    }
    extras.offers = offers
    if providers?.results.values.allSatisfy({ $0.wrappedValue != nil }) == true { extras.areOffersKnown = true }
    extras.releases = parts.releaseDates.map { regions in
      Dictionary(regions.results.map { ($0.iso31661, $0.releaseDates.compactMap(\.release)) }, uniquingKeysWith: +)
    }
    return extras
  }

  private var offers: [String: [MovieExtras.Offer]] {
    (providers?.results ?? [:]).compactMapValues { kinds in
      ["flatrate", "free", "ads", "rent", "buy"].compactMap { kind in
        kinds.wrappedValue?[kind]?.wrappedValue.nonEmpty.map {
          MovieExtras.Offer(kind: kind == "flatrate" ? "stream" : kind, services: $0.map(\.providerName))
        }
      }.nonEmpty
    }
  }
}
