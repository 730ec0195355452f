import Foundation
import MovieSwiftCore

@testable import TestSupport

extension MoviesState {
  func after(_ actions: MoviesAction...) throws -> MoviesState { try actions.reduce(self, moviesStateReducer) }

  /// Why the action is refused, so that a test can tell one refusal from another. Nil if it is accepted.
  func refusal(of action: MoviesAction) -> String? {
    do {
      _ = try after(action)
      return nil
    } catch {
      return Problem(error).cause
    }
  }
}

extension CalendarDate {
  static let dayAfterSomeDay = someDay.adding(days: 1)
}
