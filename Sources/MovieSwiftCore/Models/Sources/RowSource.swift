import Platform

/// Where rows come from, as its reader describes it.
package struct RowSource: Sendable {
  package enum Kind: Sendable {
    /// An account at a service. Its export may hold all of some kinds of claim.
    case account
    /// A history or a feed. It shows only a stretch of an account, so it never removes anything.
    case history
    /// A table or a text of no known origin. It is known by its name, and its edits are followed, but it never removes
    /// anything.
    case file
    /// The scanned folders of one machine. Each file is a copy of its own.
    case disk
    /// One list that was just fetched whole from its service, so that it is always the newest reading.
    case live
    /// A server that records plays. It is asked again and again, and its rows hold only what is new since.
    case server
  }

  package let service: String
  package var kind: Kind
  /// What tells one account at the service from another, where the input says.
  package var account: String?
  /// The name of a plain file, if that is not the name of the whole reading.
  package var name: String?
  /// The day of the reading, if the source is one that every sync reads.
  package var followedOn: CalendarDate?
  /// When the input was made, in a form that sorts, where it says so.
  package var stamp: String?
  package var coverage: Coverage = Coverage()
  /// For how many days a viewing may be paused. Two records of a film that are no further apart are one viewing.
  package var longestPause: Int?
  /// The warning to show if none of its viewings is known, for a source that keeps only its latest ones.
  package var warningIfAllIsNew: String?

  /// The service of every source whose kind is `file`.
  package static let fileService: String = "file"

  /// Nobody reviews the reading of a followed source, so it never brings back what the user has removed.
  package var isFollowed: Bool { followedOn != nil }

  package init(service: String) {
    self.service = service
    kind = service == Self.fileService ? .file : .account
  }
}

/// What one reading of a source speaks for. Its silence about anything else proves nothing.
package struct Coverage: Sendable {
  /// The kinds of claim of which the input has every one.
  package var wholeKinds: Set<Claim.Kind> = []
  /// The last day that the input can know of.
  package var lastDay: CalendarDate?
  /// Whether some row could not be read. That row may be the very thing that seems to be gone.
  package var hasUnreadableRows: Bool = false
  /// Whether its diary lacks a column, so that an empty value there proves nothing.
  package var lacksColumns: Bool = false

  package init() {}

  /// Whether the input has the file that would hold this claim.
  package func includesKind(of claim: Claim) -> Bool { claim.strength == .stated && wholeKinds.contains(claim.kind) }

  /// Whether the input would have this claim, if its source still did.
  package func includes(_ claim: Claim) -> Bool {
    guard includesKind(of: claim) else { return false }
    guard let date = claim.date, let lastDay else { return true }
    return date <= lastDay
  }
}

/// A list as a source has it. Its `id` stands in claims until the merge finds or makes the real list.
package struct SourceList: Sendable {
  /// How the list here is found, the first time.
  package enum Naming: Sendable {
    /// It is the source's own list. A list here with the same name is another one, unless it has the same films.
    case sourcesOwn
    /// It means the user's list of that name, as with --list.
    case usersName
    /// It means the user's list that an export for Letterboxd gave this slug.
    case slug(String)
  }

  package let id: UUID
  package var service: String
  /// What the source knows it by, through any change of name.
  package let key: String
  package var name: String
  package var naming: Naming
  package var description: String?
  /// The description with its markup dropped, where it has any.
  package var strippedDescription: String?
  package var query: String?
  /// Its id in the library that exported it.
  package var ownID: CustomList.ID?

  package init(service: String, key: String, name: String, naming: Naming) {
    id = UUID()
    self.service = service
    self.key = key
    self.name = name
    self.naming = naming
  }

  package var isSourcesOwn: Bool { if case .sourcesOwn = naming { true } else { false } }
}

/// What is remembered of a source as a whole.
package struct ImportSource: Codable, Equatable, Sendable {
  package struct List: Codable, Equatable, Sendable {
    package var id: CustomList.ID
    package var name: String
    package var description: String?
    package var order: [MovieID]

    package init(id: CustomList.ID, name: String, description: String?, order: [MovieID] = []) {
      self.id = id
      self.name = name
      self.description = description
      self.order = order
    }
  }

  package let service: String
  /// The name of a plain file, which has nothing else to be known by.
  package var name: String?
  package var account: String?
  /// The stamp of the newest export that had one.
  package var stamp: String?
  /// The fingerprints of the last few exports, in the order of importing, so that importing one again does nothing.
  package var fingerprints: [String] = []
  /// The fingerprint of the newest export, if some of its removals were held back.
  package var held: String?
  /// The lists, by the source's key for each.
  package var lists: [String: List] = [:]
  /// When the user began to follow it, so that every sync reads it. It is nil for a source that was only imported.
  package var followedSince: CalendarDate?

  package init(service: String, name: String?) {
    self.service = service
    self.name = name
  }
}
