import MovieSwiftCore
import Platform

/// How the films of an import, a scan or a run of `match` stand with TMDB. Each film counts once.
package struct MatchTally: Equatable, Sendable {
  package let matched: Int
  package let toCheck: Int
  package let notAtTMDB: Int
  /// TMDB could not be asked about these.
  package let notMatchedYet: Int

  package init(matched: Int, toCheck: Int, notAtTMDB: Int, notMatchedYet: Int) {
    self.matched = matched
    self.toCheck = toCheck
    self.notAtTMDB = notAtTMDB
    self.notMatchedYet = notMatchedYet
  }

  /// As in "12 films: 9 matched, 1 to check, 2 not at TMDB." It is nil if there are no films.
  package var sentence: String? {
    let counts: KeyValuePairs<String, Int> = [
      "matched": matched, "to check": toCheck, "not at TMDB": notAtTMDB, "not matched yet": notMatchedYet,
    ]
    let parts = counts.filter { $0.value > 0 }.map { "\($0.value.grouped) \($0.key)" }
    guard !parts.isEmpty else { return nil }
    return "\(counts.map(\.value).reduce(0, +).counted("film")): \(parts.joined(separator: ", "))."
  }

  /// What the user can do about the films of an import or a scan.
  package func nextSteps(hasToken: Bool) -> [String] {
    var steps: [String] = []
    if toCheck > 0 { steps.append("`movies match --review` goes through those to check.") }
    if notMatchedYet > 0 {
      steps.append(Self.wayToMatch(hasToken: hasToken))
    } else if notAtTMDB > 0, hasToken {
      steps.append("Those not at TMDB are kept by their titles, and `movies match` offers any films that come near.")
    }
    return steps
  }

  /// The next step for films that are not matched yet.
  package static func wayToMatch(hasToken: Bool) -> String {
    hasToken
      ? "To ask TMDB, run `movies match`."
      : "To match films, get a free token at \(About.tokenPage) and run `movies auth login`."
  }
}
