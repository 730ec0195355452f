import Foundation
import Platform
import Testing

@testable import AccountSync
@testable import MovieSwiftCore
@testable import TestSupport

/// What the library holds of the user's own.
private struct Inventory: Equatable {
  /// Viewings by their days, and the paragraphs of notes and reviews.
  var things: [String] = []
  var ratings: [MovieID: Rating] = [:]

  init(_ state: MoviesState) {
    for record in state.records.values {
      let texts = ([record.note] + record.viewings.map(\.note)).compactMap { $0 }
      things += record.viewings.map { $0.date!.description }
      things += texts.flatMap { $0.components(separatedBy: "\n\n") }.filter { !$0.hasPrefix("Also rated") }
      ratings[record.film.id] = record.rating
    }
    things.sort()
  }
}

/// Runs random imports, edits, matches, undos and restores. After each, every viewing, text and rating must be there
/// exactly once, unless the step said that it removed it.
struct ModelTests {
  @Test(arguments: 1...8 * effort)
  func `nothing is lost or doubled without a word`(seed: Int) async throws {
    var run = Run(random: Seeded(seed))
    for _ in 0..<20 { run.addToAccount() }
    for number in 1...40 { try await run.step("seed \(seed), step \(number)") }
  }
}

private struct Run {
  let box = Sandbox(token: nil)
  var random: Seeded
  var account = MadeUpAccount()
  /// Each export that the account has had, oldest first.
  var exports: [(account: MadeUpAccount, day: CalendarDate)] = []
  var backup: Inventory?
  /// What each step for undo would go back to.
  var history: [Inventory] = []
  /// What was made here, which no import may take.
  var own: Set<String> = []
  /// What the library has ever held, and so may have been removed for a reason.
  var met: Set<String> = []
  var counter = 0
  var log: [String] = []

  var inventory: Inventory { get throws { Inventory(try box.state()) } }
  var context: Comment { Comment(rawValue: log.joined(separator: "\n")) }
  var today: CalendarDate { MadeUpAccount.day(counter) }

  mutating func newDay() -> CalendarDate {
    counter += 1
    return today
  }

  /// Short, so that one is often part of another.
  mutating func newText() -> String {
    counter += 1
    return "t\(counter)"
  }

  mutating func addToAccount() { account.add(using: &random, counter: &counter) }

  mutating func step(_ name: String) async throws {
    log.append(name)
    let before = try inventory
    let steps = await box.ok("history").rows.count { $0[3].isEmpty }
    var isUndo = false
    switch random.number(1...14) {
    case 1...3: try await importNewer(after: before)
    case 4, 5: try await importEarlier(after: before)
    case 6:
      let format = random.pick(["json", "csv"])
      await movies("import", box.write("own.\(format)", await box.ok("export", "--format", format).out))
      try #require(try inventory == before, context)
    case 7...9: try await edit(after: before)
    case 10, 11: try await match(after: before)
    case 12:
      isUndo = true
      await movies("undo")
      try #require(try inventory == history.popLast() ?? before, context)
    case 13:
      await movies("backup", box.home + "/backup.json")
      backup = before
    default:
      guard let backup else { break }
      await movies("restore", box.home + "/backup.json")
      try #require(try inventory == backup, context)
    }
    if !isUndo, await box.ok("history").rows.count(where: { $0[3].isEmpty }) > steps { history.append(before) }
    let things = try inventory.things
    try #require(things == things.uniqued(), context)
    met.formUnion(things)
  }

  @discardableResult
  mutating func movies(_ arguments: String...) async -> Sandbox.Output {
    let output = await box.run(arguments + ["--json"])
    let report = output.object
    log.append(
      "  \(arguments.joined(separator: " ").replacing(box.home, with: "~")): \(report["changes"] ?? report["message"] ?? "")"
    )
    return output
  }

  mutating func importing(_ account: MadeUpAccount, of day: CalendarDate, only file: String? = nil) async -> [String:
    Any]
  {
    counter += 1
    let folder = "\(counter)/" + (random.chance(2) ? "me-\(day)-12-00-utc" : "export")
    for (name, text) in account.files { box.write("\(folder)/\(name)", text) }
    return await movies("import", "\(box.home)/\(folder)" + (file.map { "/" + $0 } ?? "")).object
  }

  mutating func importNewer(after before: Inventory) async throws {
    if random.chance(2), !account.entries.isEmpty { account.entries.remove(at: random.pick(account.entries.indices)) }
    if random.chance(3) { account.notes[random.pick(MadeUpAccount.films.indices)] = nil }
    if random.chance(3) { account.ratings[random.pick(MadeUpAccount.films.indices)] = nil }
    for _ in 0..<random.number(1...4) { addToAccount() }
    exports.append((account, today))
    let isFiltered = random.chance(5)
    let given = isFiltered ? account.since(today.adding(days: -15)) : account
    let report = await importing(given, of: today)

    let after = try inventory
    let lost = Set(before.things).subtracting(after.things)
    let changes = (report["changes"] as? [String] ?? []).joined(separator: ", ")
    let said = { (noun: String) in
      try changes.firstMatch(of: Regex("(\\d+) \(noun)s? removed")).flatMap { $0[1].substring?.digits } ?? 0
    }
    let lostViewings = lost.count { CalendarDate($0) != nil }
    let lostRatings = before.ratings.keys.count { after.ratings[$0] == nil }
    try #require(lost.isDisjoint(with: given.things.union(own)), context)
    try #require(try lostViewings == said("viewing"), context)
    try #require(try lostRatings == said("rating"), context)
    try #require(lost.count == lostViewings || changes.contains(/(note|viewing)s? (removed|changed)/), context)
    try #require(lostViewings <= 10 && lostRatings <= 10, context)
    try expectArrived(given, in: after)
  }

  /// One of the exports so far: whole, in part, or one file of it. None is newer than what came before.
  mutating func importEarlier(after before: Inventory) async throws {
    let seen = exports.filter { export in
      try! box.state().provenance.values.flatMap(\.traces).contains { $0.lastSeen.date ?? export.day > export.day }
    }
    guard let export = (seen.isEmpty ? nil : random.pick(seen)) else { return }
    let given =
      random.chance(2) ? export.account : export.account.since(export.day.adding(days: -random.number(5...40)))
    _ = await importing(given, of: export.day, only: random.pick([nil, "diary.csv", "reviews.csv", "ratings.csv"]))
    let after = try inventory
    try #require(Set(before.things).isSubset(of: after.things), context)
    try #require(before.ratings.keys.allSatisfy { after.ratings[$0] != nil }, context)
  }

  func expectArrived(_ account: MadeUpAccount, in inventory: Inventory) throws {
    let days = Set(account.entries.map(\.day.description))
    try #require(days.subtracting(met).isSubset(of: inventory.things), context)
    let new = account.entries.filter { !met.contains($0.day.description) }.compactMap(\.review)
    try #require(Set(new).isSubset(of: inventory.things), context)
  }

  mutating func edit(after before: Inventory) async throws {
    let state = try box.state()
    guard let record = (state.records.isEmpty ? nil : random.pick(state.records.values.sorted(on: \.film.id))) else {
      return
    }
    let film = record.film.id.description
    var things = Set(before.things)
    var ratings = before.ratings
    switch random.number(1...4) {
    case 1:
      let (day, text) = (newDay().description, newText())
      await movies("watch", film, "--on", day, "--note", text)
      own.formUnion([day, text])
      things.formUnion([day, text])
    case 2:
      let text = newText() + " and t1"
      await movies("note", film, text)
      own.insert(text)
      things.subtract(record.note?.components(separatedBy: "\n\n") ?? [])
      things.insert(text)
    case 3:
      await movies("rate", film, "2.5")
      ratings[record.film.id] = Rating(stars: 2.5)
    default:
      guard let viewing = record.viewings.first else { return }
      await movies("diary", "remove", String(viewing.id))
      things.subtract([viewing.date!.description] + (viewing.note?.components(separatedBy: "\n\n") ?? []))
    }
    try #require(try inventory.things == things.sorted(), context)
    try #require(try inventory.ratings == ratings, context)
  }

  mutating func match(after before: Inventory) async throws {
    let films = try box.state().records.keys.sorted()
    guard !films.isEmpty else { return }
    let film = random.pick(films)
    await movies(
      "match", film.description, "--to",
      random.chance(5) ? "none" : random.pick(MadeUpAccount.films.prefix(10)).id.description)
    let after = try inventory
    // A note that the user replaced on the wrong film comes back with its row, on the right one.
    try #require(Set(before.things).isSubset(of: after.things), context)
    try #require(met.isSuperset(of: after.things), context)
    let notes = try box.state().records.values.compactMap(\.note).joined()
    try #require(
      before.ratings.values.allSatisfy {
        after.ratings.values.contains($0) || notes.contains("Also rated \($0.words)")
      }, context)
  }
}
