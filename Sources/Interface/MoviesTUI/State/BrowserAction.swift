import MovieSwiftCore
import TerminalKit

/// Something that happened to the browser: input from the user or the system, or the result of an effect.
enum BrowserAction: Sendable {
  case pressed(Key)
  case resized(TerminalSize)
  case resumed
  case editorClosed(Result<String, Problem>)
  case playerClosed(Result<Change, Problem>)
  case dayBegan(CalendarDate)
  case collectionChanged

  case sidebarLoaded(Sidebar)
  case matchesCounted(toCheck: Int)
  case pageLoaded(PageRequest, Answer<Content>)
  case remoteLoaded(PageRequest, Answer<Findings>)
  case detailLoaded(DetailRequest, Answer<FilmProfile>)
  case pictureLoaded(Pictures.Key, [Line])
  case formFactsLoaded(FormRequest, Answer<FormFacts>)
  case jobFinished(id: Int, Result<Job.Outcome, Problem>)
  case told(BrowserState.Status)
}
