import Platform

/// Why something could not be done, in the user's words, and what to do next.
public struct Problem: Error, Equatable, Sendable, CustomStringConvertible {
  /// The raw values are the program's exit codes.
  package enum Kind: Int32, Sendable {
    case failed = 1
    case badInput = 2
    case notFound = 3
    case unavailable = 4
    case ambiguous = 5
  }

  /// What a caller may want to handle instead of report.
  package enum Detail: Equatable, Sendable {
    /// The library can be read but not written: it is read-only, or the disk is full.
    case unwritable
    case damaged
    /// Another process holds the library.
    case busy
    /// Another process changed what the action was planned on.
    case writeConflict
    /// TMDB was not asked, or did not answer. What is cached may do instead.
    case offline
    case refused(code: Int?)
    /// The characters of a query that are at fault.
    case query(String, fault: Range<Int>)
    /// A flag would settle the problem, so a terminal can ask the user instead.
    case needsFlag(String, choices: [String])
    /// The films that a name fits. With `orNew`, it may also mean that film, which is not in the collection yet.
    case films([Movie], orNew: Movie? = nil)
    /// What a name may have been meant for, the likeliest first. With `hasDefault`, that one is likely enough for Enter
    /// to take it.
    case guesses([Movie], hasDefault: Bool)
    case people([Person])
  }

  /// A sentence that says what went wrong.
  public let cause: String
  /// A sentence that says what to do about it.
  public let nextStep: String
  package let kind: Kind
  package let detail: Detail?

  package init(_ kind: Kind, _ cause: String, _ nextStep: String, detail: Detail? = nil) {
    self.kind = kind
    self.cause = cause
    self.nextStep = nextStep
    self.detail = detail
  }

  /// Puts any error into words for the user.
  package init(_ error: any Error) {
    switch error {
    case let problem as Problem: self = problem
    case let file as FileError:
      let advice = file.code == ENOSPC ? "Free some disk space and try again." : "Check the path and its permissions."
      self.init(.failed, "Could not use \(file.path): \(file.reason).", advice)
    case is CancellationError: self.init(.failed, "Stopped before the end.", "Run the command again.")
    default: self.init(.failed, "Something unexpected went wrong: \(error).", "Run it again with --verbose.")
    }
  }

  /// The cause, then the next step.
  public var description: String { "\(cause) \(nextStep)" }
}

extension Problem {
  package static let writeConflict: Problem = Problem(
    .failed, "The collection changed meanwhile.", "Try again.", detail: .writeConflict)
}
