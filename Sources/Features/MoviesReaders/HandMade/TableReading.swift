import MovieSwiftCore
import Platform

/// How one table was understood, for the user to see before anything is done.
package struct TableReading: Sendable {
  package struct Column: Sendable {
    /// The header is empty if the table has none.
    package let header: String
    /// The meaning is nil for a column that is left out.
    package let meaning: String?
    package let example: String
  }

  /// One of the table's first rows, as it was understood.
  package struct Sample: Sendable {
    package let film: String
    package let date: CalendarDate?
    package let rating: Rating?
    package let lists: [String]
    package let note: String?
  }

  package let file: String
  /// The key under which the answers about this table are remembered.
  package let signature: String
  /// Whether no known service wrote the table.
  package let isHandMade: Bool
  /// Whether the user has answered for this header before.
  package let isFamiliar: Bool
  package let columns: [Column]
  /// The top of the rating scale, or nil if no rating is a bare number.
  package let scale: Double?
  package let samples: [Sample]
  /// The points on which the evidence conflicts. For each, the table was read by a proposed answer.
  package let doubts: [String]
  /// Warnings of what may have been misread, though no evidence conflicts.
  package let cautions: [String]
  /// The answers from flags, corrections and earlier imports, together with the proposed ones.
  package let answers: TableAnswers
}

/// A guess that may not be acted on without the user's word.
struct Doubt {
  let cause: String
  /// The proposed answers. `flags` has the flags that would give them.
  var proposal: TableAnswers = TableAnswers()
  var flags: [String] = []
  /// Another way to answer, in words.
  var alternative: String?
}

extension Doubt {
  init(_ cause: String, proposing meanings: [Int: ColumnMeaning], among titles: [String], or alternative: String? = nil)
  {
    self.init(cause: cause, alternative: alternative)
    proposal.columns = meanings
    flags = meanings.sorted(on: \.key).map { index, meaning in titles.flag(forColumn: index, meaning) }
  }
}

extension [String] {
  /// Writes a --column flag for one of these headers. An odd header goes by its number, so a shell can take the flag.
  func flag(forColumn index: Int, _ meaning: ColumnMeaning) -> String {
    let title = self[index].trimmed
    let isPlain = title.allSatisfy { $0.isLetter || $0.isNumber || " _-".contains($0) } && title.first?.isLetter == true
    guard isPlain, title.count < 40, firstIndex(where: { $0.trimmed == title }) == index else {
      return "--column \(index + 1)=\(meaning.rawValue)"
    }
    return title.contains(" ") ? "--column \"\(title)=\(meaning.rawValue)\"" : "--column \(title)=\(meaning.rawValue)"
  }

  func name(ofColumn index: Int) -> String {
    self[index].trimmed.nonEmpty.map { "“\($0.prefix(40))”" } ?? "\(index + 1)"
  }
}

extension Problem {
  static func doubting(_ doubts: [Doubt], needsList: Bool) -> Problem {
    let flags = doubts.flatMap(\.flags) + (needsList ? ["--list seen"] : [])
    let alternatives = doubts.compactMap(\.alternative).map { $0 + " " }.joined()
    // The flags come last, so that they can be copied.
    return Problem(
      .badInput, doubts.map(\.cause).joined(separator: " ") + " Nothing was imported.",
      alternatives + "To read it as it looks, add: " + flags.joined(separator: " "))
  }
}
