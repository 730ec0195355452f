import MovieSwiftCore
import MoviesCollection
import MoviesNews

/// A change that the user asked for. It states intent, and is worked out against the library when its turn comes.
struct Job: Equatable, Sendable {
  enum Kind: Equatable, Sendable {
    /// Adds the films, or takes them off if all are on the list already.
    case toggle([Film], list: String)
    case remove([Film], from: ListInfo)
    case create(list: String, with: [Film])
    case nudge(Film, on: ListInfo, by: Int)
    /// Moves the films to the position that the user typed.
    case send([Film], on: ListInfo, to: String)
    case rename(ListInfo, to: String)
    case delete(ListInfo)
    case rate([Film], stars: String)
    case rateViewing(Viewing, of: Film, stars: String)
    /// Takes the viewing out of those to rate, and leaves it in the diary.
    case skipRating(Viewing.ID, of: Film)
    case markRead([NewsItem.ID])
    case save(DiaryForm)
    case submit(ShortForm)
    case removeViewings([Viewing.ID])
    case renameTag(String, to: String)
    case removeTag(String)
    case removeGoal(String)
    /// Gives a local id to a film that is known only by its title, without asking TMDB.
    case nameFilm(String)
    /// Adds a copy of each film. The text is the format and place that the user typed.
    case own([Film], as: String)
    /// Lends the copy. The text is the borrower and due date that the user typed.
    case lend(Copy, to: String)
    case getBack(Copy)
    case toggleFollowing(Content.Credit)
    case decide(Deck.Verdict)
    /// Takes back the last verdict in the Discover deck.
    case takeBack
    case match(Film, to: Film?)
    case settle(UnconfirmedMatch, as: Film?)
    case confirm([UnconfirmedMatch])
    /// Undoes the last step. Another machine's step is undone only if it is the one that the user `agreed` to.
    case undo(agreed: Int?)
    case redo
    case openTrailer(Film)
  }

  enum Outcome: Sendable {
    case changed(Change)
    /// A verdict was recorded, and this is the deck after it.
    case decided(Change, Deck)
    case named(Film)
    /// Nothing was undone, since the newest step is another machine's.
    case needsConsentToUndo(step: Int, summary: String)

    var films: [MovieID] {
      switch self {
      case .changed(let change), .decided(let change, _): change.films
      case .named, .needsConsentToUndo: []
      }
    }
  }

  let id: Int
  let kind: Kind
  /// The dialog that asked for this job. It reopens if the job fails, so that nothing typed is lost.
  let origin: Overlay?
}
