import MovieSwiftCore
import MoviesCollection
import TerminalKit

enum BrowserAction: Sendable {
  case pressed(Key)
  case resized(Size)
  case resumed
  case collectionChanged

  case sidebarLoaded(Sidebar)
  case pageLoaded(PageRequest, Answer<Content>)
  case remoteLoaded(PageRequest, Answer<[FilmRow]>)
  case detailLoaded(DetailRequest, Answer<FilmProfile>)
  case pictureLoaded(Pictures.Key, [Line])
  /// With the deck as a verdict left it.
  case jobFinished(id: Int, Result<Change, Problem>, deck: Deck?)
  case told(BrowserState.Status)
}

/// A change that the user asked for. It states intent, and is worked out against the library when its turn comes.
struct Job: Equatable, Sendable {
  enum Kind: Equatable, Sendable {
    /// Adds the films, or takes them off if all are on the list already.
    case toggle([Film], list: String)
    case remove([Film], from: ListInfo)
    case create(list: String, with: [Film])
    case nudge(Film, on: ListInfo, by: Int)
    case rename(ListInfo, to: String)
    case delete(ListInfo)
    case rate([Film], stars: String)
    case watch([Film], ViewingForm)
    case edit(Viewing, ViewingForm)
    case note(Film, String)
    case removeViewings([Viewing.ID])
    case toggleFollowing(Content.Credit)
    case decide(Deck.Verdict)
    case takeBack
    case match(Film, to: Film?)
    case undo
    case redo
    case openTrailer(Film)
  }

  let id: Int
  let kind: Kind
  /// The prompt that asked for it. That comes back if the job fails, so that nothing typed is lost.
  let prompt: Prompt?
}
