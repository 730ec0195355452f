import Platform

/// What a friend's export says they saw, rated and want. None of it is ever the user's own: their films get no record.
public struct Friend: Codable, Equatable, Sendable {
  /// What the friend says of one film.
  package struct Opinion: Codable, Equatable, Sendable {
    /// The id is nil for a film that was not found at TMDB, which is then known by its title and year.
    package var tmdbID: Int?
    package var title: String
    package var year: Int?
    package var rating: Rating?
    package var lists: [BuiltInList]
    /// This is set if the film was matched on weak evidence.
    package var doubt: MatchDoubt?
    /// The film's id or address in the export, by which the next export's row finds this match again.
    package var identity: String?

    package init(
      tmdbID: Int?, title: String, year: Int?, rating: Rating?, lists: [BuiltInList], doubt: MatchDoubt? = nil
    ) {
      self.tmdbID = tmdbID
      self.title = title
      self.year = year
      self.rating = rating
      self.lists = lists
      self.doubt = doubt
    }

    package var isWished: Bool { lists.contains(.wishlist) }
    package var isLiked: Bool { lists.contains(.liked) }
    package var hasSeen: Bool { lists.contains(.seen) || isLiked || rating != nil }
  }

  package var name: String
  /// The day on which their export was last read.
  package var renewed: CalendarDate
  package var opinions: [Opinion]

  package init(name: String, renewed: CalendarDate, opinions: [Opinion]) {
    self.name = name
    self.renewed = renewed
    self.opinions = opinions
  }
}

extension DataKinds {
  static let friends: DataKind<String, Friend> = DataKind(
    keyPath: \.friends, name: "friends", table: "friend", sinceFormat: 6, sharing: .wholeRows(as: "friend"),
    isLarge: true, exportName: "friends",
    fault: { key, friend in
      guard !key.isEmpty, key == Folding.caseless(friend.name) else { return "a friend is filed under another name" }
      return friend.opinions.allSatisfy { MovieID.numbers.contains($0.tmdbID ?? 1) }
        ? nil : "a film's id is out of range"
    })
}

let friendsReducer: Reducer<[String: Friend], MoviesAction> = Reducer { action in
  switch action {
  case .keepFriend(let friend):
    return [
      .row(Folding.caseless(friend.name)) { row in
        guard friend.name.nonBlank != nil else { throw Problem(.badInput, "A friend needs a name.", "Give one.") }
        row = friend
      }
    ]
  case .removeFriend(let name): return [.row(Folding.caseless(name)) { $0 = nil }]
  default: return []
  }
}
