import Platform

// TMDB's JSON is decoded into the types of this folder and mapped to our own, so that its oddities stop here.

package struct TMDBStatus: Decodable {
  @Lenient var statusCode: Int?
  @Lenient var statusMessage: String?
  @Lenient var errors: [String]?

  /// The message and the errors as sentences. A message may be as vague as "Validation failed", and the errors say why.
  var reason: String? {
    let parts = ([statusMessage] + (errors ?? [])).compactMap { $0?.nonBlank?.trimmed }.uniqued()
    return parts.map { $0.last?.isPunctuation == true ? $0 : $0 + "." }.joined(separator: " ").nonEmpty
  }
}

struct TMDBPage<Item: Decodable & Sendable>: Decodable, Sendable {
  /// This field is required, so that some other JSON is not taken for an empty page.
  private let results: [Lenient<Item>]
  @Lenient var totalPages: Int?

  var items: [Item] { results.compactMap(\.wrappedValue) }
}

struct TMDBConfiguration: Decodable {
  struct Images: Decodable {
    let secureBaseUrl: String
  }

  let images: Images
}

struct TMDBGenres: Decodable {
  @Required var genres: [Named]
}

struct TMDBFound: Decodable {
  struct Anything: Decodable {}

  @Required var movieResults: [TMDBMovie]
  @Readable var tvResults: [Anything]
  @Readable var tvEpisodeResults: [Anything]
  @Readable var tvSeasonResults: [Anything]

  var isTelevision: Bool { !(tvResults + tvEpisodeResults + tvSeasonResults).isEmpty }
}

struct TMDBSeries: Decodable {
  let name: String
  @Readable var parts: [TMDBMovie]
}

struct TMDBService: Decodable {
  let providerName: String
}
