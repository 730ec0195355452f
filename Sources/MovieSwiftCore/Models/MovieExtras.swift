import Platform

/// The long parts of a film's page. They are cached apart from the `Movie`, which must stay quick to read.
package struct MovieExtras: Codable, Equatable, Sendable {
  package struct Credit: Codable, Equatable, Sendable {
    package let person: Int
    package let name: String
    /// A character or a job.
    package let role: String?
  }

  package struct Review: Codable, Equatable, Sendable {
    package let author: String
    package let date: CalendarDate?
    package let score: Double?
    package let text: String
    package let address: String?
  }

  package struct Video: Codable, Equatable, Sendable {
    package let name: String
    package let kind: String
    package let address: String
  }

  package struct Image: Codable, Equatable, Sendable {
    package let kind: String
    package let path: String
    package let width: Int?
    package let height: Int?
  }

  /// The services that offer a film in one way: stream, free, ads, rent or buy.
  package struct Offer: Codable, Equatable, Sendable {
    package let kind: String
    package let services: [String]
  }

  /// A day on which a film comes out in one region, in one way.
  package struct Release: Codable, Equatable, Sendable {
    /// The raw values are TMDB's numbers.
    package enum Kind: Int, Codable, Sendable {
      case premiere = 1
      case limited, theatrical, digital, physical, television
    }

    package let kind: Kind
    package let day: CalendarDate

    package init(_ kind: Kind, on day: CalendarDate) {
      self.kind = kind
      self.day = day
    }
  }

  package var cast: [Credit] = []
  package var crew: [Credit] = []
  package var reviews: [Review] = []
  /// The trailers come first.
  package var videos: [Video] = []
  package var images: [Image] = []
  /// The offers in each region.
  package var offers: [String: [Offer]] = [:]
  /// This is true if TMDB's answer had its offers, so that a region with none really has none. It is nil otherwise.
  package var areOffersKnown: Bool?
  /// The releases in each region. This is nil if TMDB's answer lacked them.
  package var releases: [String: [Release]]?

  package init() {}

  package static func cacheKey(of film: MovieID) -> String { "extras:\(film)" }
}

extension [MovieExtras.Offer] {
  /// The services that ask for nothing beyond a subscription.
  var streamingServices: [String] { filter { $0.kind != "rent" && $0.kind != "buy" }.flatMap(\.services).uniqued() }
}
