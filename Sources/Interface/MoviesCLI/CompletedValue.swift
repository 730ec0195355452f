import CommandKit
import MovieSwiftCore

/// The kinds of value that a shell can have looked up. A declaration names one with `Completion.lookUp`.
enum CompletedValue: String {
  case films, lists, tags, company, friends, goals, people, fanClub, roles, queryTerm, wholeQuery

  /// They need not all start as `typed` does. `library` is nil before its first use.
  func candidates(for typed: String, in library: Library?) throws -> [String] {
    switch self {
    case .roles: return Role.common.map(\.word)
    case .films: return try library?.namesInCollection(startingAs: typed) ?? []
    case .lists: return try library?.lists().map(\.name) ?? []
    case .company: return try library?.companyNames() ?? []
    case .friends: return try library?.friendNames() ?? []
    case .goals: return try library?.goals().map(\.name) ?? []
    case .people: return try library?.peopleNames(startingAs: typed) ?? []
    case .fanClub: return try library?.fanClub().map(\.name) ?? []
    case .tags:
      // Several can be given at once, with commas.
      let earlier = typed.lastIndex(of: ",").map { String(typed[...$0]) } ?? ""
      return try library?.tagNames().map { earlier + $0 } ?? []
    case .queryTerm, .wholeQuery:
      guard let library else { return QueryField.allCases.map { $0.rawValue + ":" } }
      return try library.queryCompletions(of: typed, isWhole: self == .wholeQuery)
    }
  }
}

extension Completion {
  static let tags: Completion = .lookUp(CompletedValue.tags.rawValue)
  static let people: Completion = .lookUp(CompletedValue.people.rawValue)
  static let fanClub: Completion = .lookUp(CompletedValue.fanClub.rawValue)
  static let roles: Completion = .lookUp(CompletedValue.roles.rawValue)
  static let queryTerm: Completion = .lookUp(CompletedValue.queryTerm.rawValue)
  static let wholeQuery: Completion = .lookUp(CompletedValue.wholeQuery.rawValue)
}
