import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// Two machines on a folder import, match, rename, edit, scan, undo and restore at random. Repeating an import must
/// change nothing, nothing may be doubled, and nothing that the user typed may be lost.
///
/// It knows the program only by its commands. So `MOVIES_PROGRAM` can name another build to put it to, and release
/// 1.1.0 fails it.
struct OneWayInTests {
  @Test(arguments: 1...5 * effort)
  func `nothing is doubled or lost, and a repeated import changes nothing`(seed: Int) async throws {
    let ids = Shared(Seeded(seed + 2_000_000))
    let next: @Sendable () -> UUID = {
      ids.change { UUID(uuid: unsafeBitCast(($0.next(), $0.next()), to: uuid_t.self)) }
    }
    try await UUID.$source.withValue(next) {
      var run = Run(random: Seeded(seed))
      try await run.begin()
      for _ in 1...40 { try await run.step() }
      try await run.finish()
    }
  }
}

/// A collection as its JSON export shows it. Every viewing has a day of its own, and every text a word of its own.
private struct Inventory: Equatable {
  /// The films' ids.
  let films: [String]
  /// The viewings' numbers.
  let viewings: [String]
  let lists: [String]
  /// The days of the viewings, and the paragraphs of notes and reviews.
  let things: [String]
  /// The same, but with its film's id after each paragraph of a note.
  let thingsByFilm: [String]
  /// The whole export, to tell whether anything has changed.
  let lines: [String]

  /// The films that have a thing which is there twice. A note that two machines moved apart may stand on both films.
  func doubled(allowingSharedNotes: Bool) -> [String] {
    let counted = allowingSharedNotes ? thingsByFilm : things
    return zip(counted, counted.dropFirst()).filter(==).flatMap { thing, _ in
      lines.filter { $0.contains(thing.prefix { $0 != "@" }) }
    }
  }

  init(_ export: [String: Any]) {
    let objects = { (value: Any?) in value as? [[String: Any]] ?? [] }
    let films = objects(export["films"])
    let viewings = films.flatMap { objects($0["viewings"]) }
    self.films = films.compactMap { $0["id"] as? String }.sorted()
    self.viewings = viewings.compactMap { ($0["id"] as? Int)?.description }.sorted()
    lists = objects(export["lists"]).compactMap { $0["name"] as? String }.filter { $0.hasPrefix("List") }.sorted()
    let paragraphs = { (object: [String: Any]) in
      (object["note"] as? String)?.components(separatedBy: "\n\n").filter { !$0.hasPrefix("Also rated") } ?? []
    }
    let diary = viewings.compactMap { $0["date"] as? String } + viewings.flatMap(paragraphs)
    things = (diary + films.flatMap(paragraphs)).sorted()
    thingsByFilm = (diary + films.flatMap { film in paragraphs(film).map { "\($0)@\(film["id"]!)" } }).sorted()
    lines = (films + objects(export["lists"])).map { object in
      String(decoding: try! JSONSerialization.data(withJSONObject: object, options: .sortedKeys), as: UTF8.self)
    }
  }
}

private final class Machine {
  let name: String
  let box = Sandbox(token: nil)
  /// The paths of its own exports.
  var exports: [String] = []
  var hasBackup = false
  /// Whether it has undone an import or restored a backup. Its earlier exports may then know more than it does.
  var hasGoneBack = false
  var videos: [String] = []

  init(_ name: String) { self.name = name }

  /// In this process, unless another build is named.
  func run(_ arguments: [String]) async -> Sandbox.Output {
    guard ProcessInfo.processInfo.environment["MOVIES_PROGRAM"] != nil else { return await box.run(arguments) }
    return await box.shell("movies " + arguments.map { "'\($0)'" }.joined(separator: " "))
  }

  var inventory: Inventory { get async { Inventory(await run(["export", "--format", "json"]).object) } }
}

private struct Run {
  var random: Seeded
  let machines = [Machine("desk"), Machine("laptop")]
  var account = MadeUpAccount()
  /// Each export that the account has had, oldest first.
  var exports: [(account: MadeUpAccount, day: CalendarDate)] = []
  var typed: Set<String> = []
  /// What a command of the user's took away on purpose.
  var retired: Set<String> = []
  var hasMatched = false
  var hasSyncedMatch = false
  var counter = 0
  var log: [String] = []

  var context: Comment { Comment(rawValue: log.joined(separator: "\n")) }

  mutating func begin() async throws {
    for _ in 0..<12 { account.add(using: &random, counter: &counter) }
    for machine in machines { try await movies(on: machine, "sync", "folder", machine.box.folder) }
    try await importNewest(on: machines[0])
    try await exportOwn(on: machines[0])
  }

  mutating func step() async throws {
    let machine = random.pick(machines)
    let before = await machine.inventory
    var isMeant = false
    switch random.number(1...24) {
    case 1...3: try await importNewest(on: machine)
    case 4, 5: try await importEarlier(on: machine, after: before)
    case 6...8: try await exportOwn(on: machine)
    case 9...11: try await importOwn(on: machine, after: before)
    case 12...14: try await matchOrRename(on: machine, after: before)
    case 15: try await scan(on: machine, after: before)
    case 16...18: try await sync(machine)
    default:
      isMeant = true
      try await edit(on: machine, after: before)
    }
    let after = await machine.inventory
    let lost = Set(before.things).subtracting(after.things)
    if isMeant { retired.formUnion(lost) }
    try #require(lost.intersection(typed).subtracting(retired) == [], context)
    try #require(after.doubled(allowingSharedNotes: hasSyncedMatch) == [], context)
    if after != before, random.chance(3) { try await importOwn(on: machine, after: after) }
  }

  mutating func finish() async throws {
    for _ in 1...3 {
      for machine in machines { try await sync(machine) }
    }
    let (desk, laptop) = await (machines[0].inventory, machines[1].inventory)
    try #require(desk.things == laptop.things, context)
    try #require(desk.doubled(allowingSharedNotes: hasSyncedMatch) == [], context)
    try #require(typed.subtracting(retired).subtracting(desk.things) == [], context)
  }

  @discardableResult
  mutating func movies(on machine: Machine, _ arguments: String...) async throws -> Sandbox.Output {
    try await movies(on: machine, arguments)
  }

  /// A command may be refused, but must not fail.
  @discardableResult
  mutating func movies(on machine: Machine, _ arguments: [String]) async throws -> Sandbox.Output {
    let output = await machine.run(arguments)
    let line = "\(machine.name): \(arguments.joined(separator: " ")) · \(output.err.trimmed.prefix(300))"
    log.append(line.replacing(machine.box.home, with: "~").replacing("\n", with: " "))
    try #require([0, 2, 3].contains(output.code), context)
    return output
  }

  mutating func importTwice(_ path: String, on machine: Machine) async throws {
    try #require(try await movies(on: machine, "import", path, "--yes").code == 0, context)
    let once = await machine.inventory
    try await movies(on: machine, "import", path, "--yes")
    try await expectNoChange(since: once, on: machine)
  }

  func expectNoChange(since before: Inventory, on machine: Machine) async throws {
    let changes = await Set(machine.inventory.lines).symmetricDifference(before.lines).sorted()
    try #require(changes == [], context)
  }

  mutating func write(_ account: MadeUpAccount, of day: CalendarDate, on machine: Machine) -> String {
    counter += 1
    let folder = "\(counter)/me-\(day)-12-00-utc"
    for (name, text) in account.files { machine.box.write("\(folder)/\(name)", text) }
    return "\(machine.box.home)/\(folder)"
  }

  mutating func importNewest(on machine: Machine) async throws {
    if random.chance(2), !account.entries.isEmpty { account.entries.remove(at: random.pick(account.entries.indices)) }
    for _ in 0..<random.number(1...3) { account.add(using: &random, counter: &counter) }
    let day = MadeUpAccount.day(counter)
    exports.append((account, day))
    try await importTwice(write(account, of: day, on: machine), on: machine)
  }

  /// A stale export, a part of one, or one file of it.
  mutating func importEarlier(on machine: Machine, after before: Inventory) async throws {
    let export = random.pick(exports)
    let given =
      random.chance(2) ? export.account : export.account.since(export.day.adding(days: -random.number(3...20)))
    guard !given.entries.isEmpty else { return }
    try await importTwice(write(given, of: export.day, on: machine) + random.pick(["", "/diary.csv"]), on: machine)
  }

  mutating func exportOwn(on machine: Machine) async throws {
    counter += 1
    let format = random.pick(["csv", "json", "letterboxd"])
    let path = "\(machine.box.home)/own-\(counter)" + (format == "letterboxd" ? "" : "." + format)
    guard await !machine.inventory.things.isEmpty else { return }
    try await movies(on: machine, "export", "--format", format, "-o", path)
    machine.exports.append(path)
  }

  /// It may bring back a film or a list that has gone whole, and nothing else.
  mutating func importOwn(on machine: Machine, after before: Inventory) async throws {
    guard !machine.exports.isEmpty else { return }
    try await importTwice(random.pick(machine.exports), on: machine)
    let after = await machine.inventory
    try #require(after.doubled(allowingSharedNotes: hasSyncedMatch) == [], context)
    if after.films == before.films, after.lists == before.lists, !machine.hasGoneBack {
      try await expectNoChange(since: before, on: machine)
    }
  }

  mutating func matchOrRename(on machine: Machine, after before: Inventory) async throws {
    guard !before.films.isEmpty else { return }
    counter += 1
    let local = random.pick(before.films.filter { $0.hasPrefix("local") }.nonEmpty ?? before.films)
    let known = random.pick(MadeUpAccount.films.filter { $0.id.tmdbID != nil }).id.description
    let commands = [
      ["match", local, "--to", known], ["match", random.pick(before.films), "--to", known],
      ["edit", local, "--title", "Renamed \(counter)"],
      ["list", "rename", random.pick(before.lists.nonEmpty ?? ["List"]), "List \(counter)"],
    ]
    let command = random.pick(commands)
    if try await movies(on: machine, command).code == 0, command[0] == "match" { hasMatched = true }
    try #require(await Set(before.things).isSubset(of: machine.inventory.things), context)
  }

  mutating func scan(on machine: Machine, after before: Inventory) async throws {
    if machine.videos.count > 1, random.chance(3) {
      try FileManager.default.removeItem(atPath: machine.videos.removeFirst())
    }
    let label = random.pick(MadeUpAccount.films).label
    machine.videos = (machine.videos + [machine.box.write("Films/\(label).mkv", label)]).uniqued()
    let command = ["scan", machine.box.home + "/Films", "--names-only", "--yes"]
    try await movies(on: machine, command)
    let once = await machine.inventory
    try #require(once.things == before.things, context)
    try await movies(on: machine, command)
    try await expectNoChange(since: once, on: machine)
  }

  mutating func sync(_ machine: Machine) async throws {
    for other in machines { machine.box.fetch(from: other.box) }
    hasSyncedMatch = hasMatched
    let writesCheckpoint = random.chance(5) && ProcessInfo.processInfo.environment["MOVIES_PROGRAM"] == nil
    try await movies(on: machine, ["sync", "--yes"] + (writesCheckpoint ? ["--checkpoint"] : []))
  }

  /// The steps by which the user means to take something away.
  mutating func edit(on machine: Machine, after before: Inventory) async throws {
    guard !before.films.isEmpty else { return }
    counter += 1
    let (film, viewing) = (random.pick(before.films), random.pick(before.viewings.nonEmpty ?? ["1"]))
    let (day, text) = (MadeUpAccount.day(counter).description, "typed\(counter)")
    let backup = machine.box.home + "/backup.json"
    let commands = [
      ["watch", film, "--on", day, "--note", text], ["watch", "Short \(counter)", "--local", "--on", day],
      ["note", film, text],
      ["diary", "edit", viewing, "--note", text], ["diary", "edit", viewing, "--on", day],
      ["diary", "remove", viewing],
      ["rate", film, "2.5"], ["list", "add", random.pick(before.lists + ["List \(counter)"]), film], ["undo"],
      machine.hasBackup ? ["restore", backup, "--yes"] : ["backup", backup],
    ]
    let command = random.pick(commands)
    let output = try await movies(on: machine, command)
    guard output.code == 0 else { return }
    if command[0] == "restore" || command[0] == "undo" && !output.err.contains("Edited") { machine.hasGoneBack = true }
    if command[0] == "backup" { machine.hasBackup = true }
    // The day of an imported viewing may be changed on both machines, and then one of them gives way.
    typed.formUnion(command.filter { $0 == text || $0 == day && command[0] == "watch" })
  }
}
