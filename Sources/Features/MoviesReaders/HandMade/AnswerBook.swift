import MovieSwiftCore
import Platform

/// The answers that the user has given before about tables, remembered by each table's signature.
package struct AnswerBook: Sendable {
  private static let capacity: Int = 200

  private struct Page: Codable {
    let signature: String
    let answers: TableAnswers
  }

  private let file: ConfigFile
  /// The remembered answers, oldest first.
  private var pages: [Page]

  package init(in file: ConfigFile) throws {
    self.file = file
    do {
      pages = try file.read()?.decodedJSON() ?? []
    } catch is DecodingError {
      throw Problem(.badInput, "\(file.path ?? "") can't be read.", "Delete it, and you will be asked again.")
    }
  }

  package var answers: [String: TableAnswers] { pages.keyed(by: \.signature).mapValues(\.answers) }

  package mutating func remember(_ readings: [TableReading]) throws {
    let known = answers
    let new = readings.filter { known[$0.signature] != $0.answers }.uniqued(by: \.signature)
    guard !new.isEmpty else { return }
    pages += new.map { Page(signature: $0.signature, answers: $0.answers) }
    pages = pages.reversed().uniqued(by: \.signature).prefix(Self.capacity).reversed()
    try file.write(String(json: pages) + "\n")
  }
}
