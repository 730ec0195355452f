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

  package var cast: [Credit] = []
  package var crew: [Credit] = []
  package var reviews: [Review] = []
  /// The trailers come first.
  package var videos: [Video] = []
  package var images: [Image] = []
  /// The offers in each region.
  package var offers: [String: [Offer]] = [:]

  package init() {}
}
