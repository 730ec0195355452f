import Platform

/// An actor or a member of a crew, as TMDB knows them.
public struct Person: Codable, Hashable, Sendable {
  package let id: Int
  package let name: String
  package var department: String?
  package var portraitPath: String?
  /// How well known they are, for telling namesakes apart.
  package var fame: Double?
  package var knownFor: [String]

  package init(
    id: Int, name: String, department: String? = nil, portraitPath: String? = nil, fame: Double? = nil,
    knownFor: [String] = []
  ) {
    self.id = id
    self.name = name
    self.department = department
    self.portraitPath = portraitPath
    self.fame = fame
    self.knownFor = knownFor
  }

  /// The person's id as the user types it.
  package var handle: String { "person:\(id)" }
}

/// A person's own page.
package struct Biography: Codable, Equatable, Sendable {
  package struct Credit: Codable, Equatable, Sendable {
    package let film: MovieID
    /// Their characters and jobs in it.
    package var roles: [String]
    /// `jobs` and `characters` hold the roles told apart. Both are nil in a page that an earlier release cached.
    package var jobs: [String]?
    /// A part that has no name is an empty string.
    package var characters: [String]?
  }

  package var person: Person
  package var text: String?
  package var born: CalendarDate?
  package var died: CalendarDate?
  package var birthplace: String?
  package var credits: [Credit]
  /// This is true if TMDB's answer lacked the credits, so that there may be some after all. It is nil otherwise.
  package var lacksCredits: Bool?
}

extension Person: JSONConvertible {
  package var json: JSON {
    .object(["id": handle, "tmdb_id": id, "name": name, "department": department, "known_for": knownFor])
  }
}
