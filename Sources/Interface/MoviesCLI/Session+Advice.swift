import MovieSwiftCore
import MoviesViews
import Platform

/// Why a result is empty or incomplete, and what to do about it.
extension Session {
  /// Returns `sentence` with a way to start if the whole collection is empty, and otherwise with just the `step`.
  func advice(_ sentence: String, step: String) throws -> String {
    try sentence + " " + (library.isCollectionEmpty() ? startingAdvice(or: step) : step.startingUpper + ".")
  }

  /// Returns nil unless the collection is empty.
  func emptyCollectionAdvice() throws -> String? {
    guard try library.isCollectionEmpty() else { return nil }
    return "Your collection is empty. " + startingAdvice(or: "log a film with `movies watch FILM`")
  }

  /// Explains that a query which found nothing could not judge some films.
  func remarkOnMissingDetails(for query: Query) throws {
    guard query.needsDetails else { return }
    let (waiting, bare, hasToken) = (
      try library.filmsNotMatchedYet().count, try library.undetailedCount(), try hasToken
    )
    if waiting > 0 { adviseMatching(waiting, hasToken: hasToken, consequence: ", and so can't be searched fully") }
    guard bare > 0 else { return }
    let films = bare.counted(waiting > 0 ? "other film" : "film")
    let tokenAdvice = hasToken || waiting > 0 ? "" : " That needs a TMDB token. \(About.tokenAdvice)"
    console.remark("\(films) can't be searched fully until `movies refresh` has fetched the details.\(tokenAdvice)")
  }

  /// Points a person to `match` if it has work to do. A reminder is never worth failing a command that has succeeded.
  func remindToMatch() {
    guard console.isInteractive, console.format == .page, (try? services.api.unavailableReason == nil) == true else {
      return
    }
    pointToMatch()
  }

  /// The same for anyone who is known to have a token. It creates no library.
  func pointToMatch() {
    guard hasLibrary, let waiting = try? library.filmsNotMatchedYet().count, waiting > 0 else { return }
    adviseMatching(waiting, hasToken: true)
  }

  var hasLibrary: Bool { (try? setup.libraryPath()).map(Files.exists) == true }

  private func adviseMatching(_ count: Int, hasToken: Bool, consequence: String = "") {
    guard !hasAdvisedMatching.exchange(true, ordering: .relaxed) else { return }
    let films = count.counted("film is", plural: "films are")
    console.remark("\(films) not matched yet\(consequence). \(MatchTally.wayToMatch(hasToken: hasToken))")
  }
}
