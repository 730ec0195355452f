import Platform

extension Finder {
  /// The services that stream a film in the user's region, of those that the query asks for.
  package func services(streaming film: MovieID, askedBy query: Query) throws -> [String] {
    let asked = query.wantedTerms.filter { $0.field == .on && !$0.asksForUnknown }.flatMap { term in
      settings.services(named: term.value)
    }
    guard !asked.isEmpty else { return [] }
    let streaming = try library.cachedMovie(film)?.details?.streaming[settings.region] ?? []
    return streaming.filter { service in asked.contains { Folding.isService($0, service) } }
  }
}

extension Settings {
  /// Returns the services that the value of an `on:` term stands for.
  func services(named name: String) -> [String] { name.lowercased() == "mine" ? services : [name] }
}
