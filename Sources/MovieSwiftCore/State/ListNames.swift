import Platform

/// The rules that hold between lists: no two share a name, and no smart list contains itself.
extension [CustomList.ID: CustomList] {
  /// Saved queries follow the list to its new name. A refusal changes nothing.
  package mutating func rename(_ id: CustomList.ID, to typed: String) throws(Problem) {
    guard let old = self[id]?.name else { throw .listIsGone }
    let name = try freeName(typed, for: id)
    var renamed = self
    renamed[id]?.name = name
    for (id, list) in self { renamed[id]?.query = list.query.map { Query.renaming(list: old, to: name, in: $0) } }
    // A query may still name a deleted list, and would now mean this one.
    guard !renamed.containsItself(id) || containsItself(id) else {
      throw Problem(
        .badInput, "As “\(name)”, the smart list “\(old)” would contain itself.",
        "Choose another name, or take “\(name)” out of the queries with `movies list edit`.")
    }
    self = renamed
  }

  func requireNoCircle(through id: CustomList.ID) throws(Problem) {
    if let list = self[id], containsItself(id) { throw .containsItself(list.name) }
  }

  /// The smart lists that are in a circle, or that lead into one.
  var circularLists: Set<CustomList.ID> {
    let smart = values.filter { $0.query != nil }
    let named = smart.map { list in (Folding.caseless(list.name), Query.listKeys(in: list.query ?? "")) }
    let tangled = Self.tangledNames(in: [String: [String]](named, uniquingKeysWith: +))
    return Set(smart.filter { tangled.contains(Folding.caseless($0.name)) }.map(\.id))
  }

  /// Turns one list of each circle into an ordinary list, keeping its query in its description. Returns those lists.
  @discardableResult
  package mutating func breakCircles() -> [CustomList] {
    var broken: [CustomList] = []
    for id in circularLists.sorted() where containsItself(id) {
      self[id]?.moveQueryToDescription()
      if let list = self[id] { broken.append(list) }
    }
    return broken
  }

  /// Checks many lists at once, as after an import. The refusal names the lists of the circle.
  package func requireNoCircle(throughAnyOf ids: [CustomList.ID]) throws(Problem) {
    let circular = ids.isEmpty ? [] : circularLists
    guard ids.contains(where: { id in circular.contains(id) && containsItself(id) })
    else { return }
    let circle = values.filter { circular.contains($0.id) }.map { "“\($0.name)”" }
      .sorted()
    let names = (circle.prefix(10) + (circle.count > 10 ? ["\(circle.count - 10) more"] : [])).listed()
    throw Problem(
      .badInput,
      (circle.count == 1
        ? "The smart list \(names) would contain itself." : "The smart lists \(names) would contain each other.")
        + " Nothing was changed.",
      "Change one of their queries with `movies list edit`, and try again.")
  }

  /// Returns the names that lead into a circle, by peeling off each name that leads to no remaining one. This takes
  /// linear time.
  private static func tangledNames(in queries: [String: [String]]) -> Set<String> {
    var remaining = queries.mapValues { names in Set(names.filter { queries[$0] != nil }) }
    var namedBy: [String: [String]] = [:]
    for (name, named) in remaining {
      for other in named { namedBy[other, default: []].append(name) }
    }
    var free = remaining.filter(\.value.isEmpty).map(\.key)
    while let name = free.popLast() {
      remaining[name] = nil
      for other in namedBy[name] ?? [] {
        remaining[other]?.remove(name)
        if remaining[other]?.isEmpty == true { free.append(other) }
      }
    }
    return Set(remaining.keys)
  }

  /// Whether the list's query leads back to the list, directly or through other smart lists.
  private func containsItself(_ id: CustomList.ID) -> Bool {
    guard let list = self[id], var pending = list.query.map(Query.listKeys(in:)), !pending.isEmpty else { return false }
    let ownKey = Folding.caseless(list.name)
    var unread: [String: String] = [:]
    for other in values { unread[Folding.caseless(other.name)] = other.query }
    while let key = pending.popLast() {
      if key == ownKey { return true }
      if let query = unread.removeValue(forKey: key) { pending += Query.listKeys(in: query) }
    }
    return false
  }

  /// Returns the name, with a number added if the list `id` may not have it as it is.
  package func numberedName(_ name: String, for id: CustomList.ID) -> String {
    var numbered = name
    var number = 1
    while (try? freeName(numbered, for: id)) == nil {
      number += 1
      numbered = "\(name) (\(number))"
    }
    return numbered
  }

  /// Returns the name as it will be stored, and throws if the list `id` may not have it.
  package func freeName(_ name: String, for id: CustomList.ID) throws(Problem) -> String {
    let key = Folding.caseless(name)
    guard !key.isEmpty else { throw Problem(.badInput, "A list needs a name.", "Give one, as in \"Space horror\".") }
    let holder =
      BuiltInList(named: name)?.rawValue ?? values.first { $0.id != id && Folding.caseless($0.name) == key }?.name
    if let holder {
      throw Problem(
        .badInput, "You already have a list named “\(holder)”.", "Choose another name.", detail: .writeConflict)
    }
    return name.trimmed
  }
}

extension CustomList {
  /// Turns a smart list into an ordinary one, without losing the query that the user typed.
  package mutating func moveQueryToDescription() {
    description = description.adding(paragraph: query.take().map { "Its query was: \($0)" })
  }
}

extension Problem {
  static let listIsGone: Problem = Problem(
    .notFound, "That list no longer exists.", "Run `movies list` to see your lists.")

  static func containsItself(_ name: String) -> Problem {
    Problem(
      .badInput, "The smart list “\(name)” would contain itself.", "Take it out of the query with `movies list edit`.")
  }

  package static func smartList(_ name: String) -> Problem {
    Problem(
      .badInput, "“\(name)” is a smart list: its query decides what it holds.",
      "Change the query with `movies list edit`, or use another list.")
  }
}
