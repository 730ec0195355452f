import MovieSwiftCore
import Platform

/// Something that the user is told beside a command's result.
package enum Notice: Equatable, Sendable {
  /// The cache stood in for TMDB. `instead` ends a sentence, as in "searched the films known here".
  case fellBack(Problem, instead: String)
  /// An answer came from the cache, where it was fresh enough.
  case cached(age: String)
  case warning(String)
  case remark(String)
}
