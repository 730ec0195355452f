import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// Three libraries are edited at random, and joined by a carrier with every fault. They must come to agree, and hold
/// each note once, unless a command on a machine that showed the note took it away.
struct ThreeMachinesTests {
  @Test(arguments: 1...10 * effort)
  func `they come to agree, and hold every note once`(seed: Int) async throws {
    let ids = Shared(Seeded(seed + 1_000_000))
    let next: @Sendable () -> UUID = {
      ids.change { UUID(uuid: unsafeBitCast(($0.next(), $0.next()), to: uuid_t.self)) }
    }
    try await UUID.$source.withValue(next) {
      var run = Run(random: Seeded(seed))
      try await run.begin()
      for _ in 0..<90 { try await run.step() }
      try await run.finish()
    }
  }
}

private struct Run {
  static let films = StarterFilms.all.prefix(6).map(\.id.description)
  static let lists = ["wishlist", "liked", "Red", "Blue"]
  /// Offline, the first is matched from the starter shelf and the second is kept local.
  static let export = [
    "diary.csv": diaryHeader
      + ",Alien,1979,https://boxd.it/1,4,,,2020-01-01\n,Ours,2001,https://boxd.it/2,3,,,2020-01-02\n",
    "reviews.csv": "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
      + ",Ours,2001,https://boxd.it/2,3,,n0,,2020-01-02\n",
  ]

  var random: Seeded
  let machines = (0..<3).map { _ in Sandbox(token: nil) }
  var written: Set<String> = []
  /// Taken away on purpose. An edit made meanwhile may still bring one back.
  var retired: Set<String> = []
  var counter = 0
  var log: [String] = []

  var context: Comment { Comment(rawValue: log.joined(separator: "\n")) }

  mutating func begin() async throws {
    for machine in machines {
      machine.now += .days(Double(random.pick([-4_000, 0, 0, 9_000])))
      for (name, text) in Self.export { machine.write("export/" + name, text) }
      for _ in 0..<random.number(0...5) { try await edit(on: machine) }
      await machine.join()
    }
  }

  mutating func step() async throws {
    let machine = random.pick(machines)
    let other = random.pick(machines.filter { $0 !== machine })
    switch random.number(1...39) {
    case 1...20: try await edit(on: machine)
    case 21...29: carry(from: other, to: machine)
    case 30...37: try await sync(machine)
    case 38:
      log.append("empty the folder of \(name(machine))")
      try? FileManager.default.removeItem(atPath: machine.folder + (random.chance(2) ? "" : "/changes"))
    default: try await clone(other, over: machine)
    }
  }

  mutating func finish() async throws {
    for machine in machines {
      try? FileManager.default.removeItem(atPath: machine.folder + "/changes")
      await machine.join("--yes")
    }
    try await settle(machines, context)
    let notes = try notes(on: machines[0])
    log += try machines[0].sharedCollection()
    try #require(notes.sorted() == notes.uniqued().sorted(), context)
    try #require(written.subtracting(retired).subtracting(notes) == [], context)

    // A machine that sees it all at once gets the same as those that saw it piece by piece.
    let newcomer = Sandbox(token: nil)
    await newcomer.join()
    let files = machines[0].batches
    try await settle(machines + [newcomer], context)
    try #require(newcomer.batches == files, context)
  }

  private func name(_ machine: Sandbox) -> Int { machines.firstIndex { $0 === machine }! }

  private func notes(on machine: Sandbox) throws -> [String] {
    let state = try machine.state()
    let texts =
      state.records.values.flatMap { [$0.note] + $0.viewings.map(\.note) }
      + state.listIDs.flatMap { state[$0]!.entries.map(\.note) } + state.customLists.values.map(\.description)
    return texts.compactMap { $0 }.flatMap { $0.components(separatedBy: "\n\n") }.filter { $0.hasPrefix("n") }
  }

  private mutating func edit(on machine: Sandbox) async throws {
    let state = try machine.state()
    let own = state.records.keys.filter { $0.tmdbID == nil }.sorted().map(\.description)
    let film = random.pick(Self.films + own)
    let viewing = String(random.pick(state.records.values.flatMap(\.viewings).map(\.id).sorted().nonEmpty ?? [1]))
    let list = random.pick(Self.lists)
    let day = "2010-01-0\(random.number(1...3))"
    counter += 1
    let note = "n\(counter)"
    let commands: [[String]] = [
      ["watch", film, "--on", day, "--note", note], ["watch", film, "--on", day, "--note", note, "--rating", "3"],
      ["watch", "Home \(random.number(1...2))", "--local", "--on", day, "--note", note],
      ["diary", "edit", viewing, "--note", note], ["diary", "edit", viewing, "--on", day],
      ["diary", "edit", viewing, "--add-tag", "t\(counter)"], ["diary", "edit", viewing, "--film", film],
      ["diary", "remove", viewing], ["rate", film, String(random.number(1...5))], ["note", film, note],
      ["list", "add", list, film], ["list", "add", list, film, random.pick(Self.films)],
      ["list", "add", list, film, "--at", "1"], ["list", "move", list, film, String(random.number(1...4))],
      ["list", "remove", list, film], ["note", film, note, "--list", list], ["list", "cover", list, film],
      ["list", "edit", list, "--description", note], ["list", "rename", list, random.pick(Self.lists)],
      ["list", "delete", list, "--yes"], ["list", "create", list, "--query", "is:seen"], ["forget", film, "--yes"],
      ["match", random.pick(own.nonEmpty ?? [film]), "--to", random.pick(Self.films)],
      ["edit", film, "--year", "200\(random.number(1...3))"], ["import", machine.home + "/export"], ["undo"], ["redo"],
    ]
    let command = random.pick(commands)
    let before = Set(try notes(on: machine))
    let output = await machine.run(command + ["--offline"])
    try #require([0, 2, 3].contains(output.code), "\(command): \(output.err)")
    guard output.code == 0 else { return }
    log.append("\(name(machine)): \(command.joined(separator: " ")) · \(output.err.trimmed)")
    let after = Set(try notes(on: machine))
    written.formUnion(after)
    retired.formUnion(before.subtracting(after))
  }

  private mutating func sync(_ machine: Sandbox) async throws {
    let flag = random.pick(["--yes", "--yes", "--yes", "--keep"])
    let output = await machine.run(random.chance(4) ? ["sync", "folder", machine.folder, flag] : ["sync", flag])
    log.append("\(name(machine)): sync \(flag) · \(output.err.trimmed)")
    try #require(output.code == 0, context)
  }

  /// Some of the files, in any order: whole, cut short, or under a conflict copy's name.
  private mutating func carry(from source: Sandbox, to machine: Sandbox) {
    guard Files.exists(machine.folder) else { return }
    log.append("carry from \(name(source)) to \(name(machine))")
    for file in source.batches where !random.chance(12) {
      let bytes = source.bytes(of: file)
      let copy = file.replacing(".json", with: ".sync-conflict-20260101-120000-ABCDEFG.json")
      switch random.number(1...30) {
      case 1: machine.write("Sync/changes/" + file, bytes.prefix(random.number(0...bytes.count)))
      case 2 where !file.contains("conflict"): machine.write("Sync/changes/" + copy, bytes)
      default: machine.write("Sync/changes/" + file, bytes)
      }
    }
  }

  /// What the machine had made is sent and carried first, or the test would be of losing a disk.
  private mutating func clone(_ source: Sandbox, over machine: Sandbox) async throws {
    log.append("clone \(name(source)) over \(name(machine))")
    for box in [machine, source] {
      try? FileManager.default.removeItem(atPath: box.folder + "/changes")
      await box.join("--yes")
    }
    source.fetch(from: machine)
    await source.join("--yes")
    try FileManager.default.removeItem(atPath: Files.folder(of: machine.libraryPath))
    try Files.makeFolder(Files.folder(of: machine.libraryPath))
    try Database(path: source.libraryPath).run("VACUUM INTO ?", [machine.libraryPath])
    await machine.join("--yes")
  }
}
