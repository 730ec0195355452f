import MovieSwiftCore
import MoviesCollection

/// A change that the user asked for. It states intent, and is worked out against the library when its turn comes.
struct Job: Equatable, Sendable {
  enum Kind: Equatable, Sendable {
    /// Adds the films, or takes them off if all are on the list already.
    case toggle([Film], list: String)
    case remove([Film], from: ListInfo)
    case create(list: String, with: [Film])
    case nudge(Film, on: ListInfo, by: Int)
    /// To a position, as it was typed.
    case send([Film], on: ListInfo, to: String)
    case rename(ListInfo, to: String)
    case delete(ListInfo)
    case rate([Film], stars: String)
    case save(DiaryForm)
    case removeViewings([Viewing.ID])
    case renameTag(String, to: String)
    case removeTag(String)
    /// Gives an id to a film that TMDB is not asked about.
    case nameOwnFilm(String)
    /// With its format and place, and the borrower and the day, as they were typed.
    case own([Film], as: String)
    case lend(Copy, to: String)
    case getBack(Copy)
    case toggleFollowing(Content.Credit)
    case decide(Deck.Verdict)
    case takeBack
    case match(Film, to: Film?)
    case settle(UnconfirmedMatch, as: Film?)
    /// Another machine's work is taken back only where it is the step that the user agreed to.
    case undo(agreed: Int?)
    case redo
    case openTrailer(Film)
  }

  enum Outcome: Sendable {
    case changed(Change)
    /// With the deck as a verdict left it.
    case decided(Change, Deck)
    case named(Film)
    /// Nothing was undone, since the newest step is another machine's.
    case metNews(step: Int, summary: String)

    var films: [MovieID] {
      switch self {
      case .changed(let change), .decided(let change, _): change.films
      case .named, .metNews: []
      }
    }
  }

  let id: Int
  let kind: Kind
  /// The dialog that asked for it. That comes back if the job fails, so that nothing typed is lost.
  let origin: Overlay?
}
