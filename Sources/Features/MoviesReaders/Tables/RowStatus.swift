import MovieSwiftCore
import Platform

/// What a cell such as "Status" says of the film, in any of the usual languages.
enum RowStatus {
  case seen, planned, dropped

  private static let seenWords: Set<String> = keys(
    "completed complete watched seen finished done viewed rewatched assistido assistida visto vista vu vue gesehen "
      + "gezien bekeken obejrzane obejrzany sett izlendi terminado termine concluido completado просмотрено 看过")
  private static let plannedPhrases: Set<String> = keys(
    "plantowatch planning planned watching inprogress hold onhold paused watchlist wishlist towatch tosee wanttowatch "
      + "wanttosee unwatched unseen notstarted notyet backlog queued pending pendiente pendente porver paraver querover "
      + "queroassistir assistindo viendo avoir davedere ungesehen geplant doobejrzenia 想看 在看")
  private static let droppedPhrases: Set<String> = keys(
    "dropped abandoned dnf didnotfinish unfinished notfinished abandonado abandonne abgebrochen")
  private static let negations: Set<String> = keys("not never no nao non pas nicht niet nie inte не")

  /// Fails for a status that is not known.
  init?(_ text: String) {
    guard !text.isEmpty else { return nil }
    let words = Folding.words(String(text.prefix(60)))
    if Self.droppedPhrases.contains(words.joined()) {
      self = .dropped
    } else if Self.plannedPhrases.contains(words.joined()) {
      self = .planned
    } else if Self.seenWords.contains(words.joined()) {
      self = .seen
    } else if words.contains(where: Self.seenWords.contains), words.contains(where: Self.negations.contains) {
      self = .planned
    } else {
      return nil
    }
  }

  private static func keys(_ text: String) -> Set<String> {
    Set(text.split(separator: " ").map { Folding.key(String($0)) })
  }
}
