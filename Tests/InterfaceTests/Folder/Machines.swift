import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// Each sandbox is one machine, with its own copy of the shared folder.
extension Sandbox {
  var folder: String { home + "/Sync" }

  /// The files of changes, by name.
  var batches: [String] { Files.names(in: folder + "/changes") }

  @discardableResult
  func join(_ flags: String...) async -> Output {
    let output = await run(["sync", "folder", folder] + flags)
    #expect(output.code == 0, "\(output.err)")
    return output
  }

  /// As a carrier with no faults would.
  func fetch(from other: Sandbox) {
    for name in Set(other.batches).subtracting(batches) { write("Sync/changes/" + name, other.bytes(of: name)) }
  }

  func bytes(of batch: String) -> Data { FileManager.default.contents(atPath: "\(folder)/changes/\(batch)")! }

  /// All that travels, with hidden ids in the place of this machine's numbers.
  func sharedCollection() throws -> [String] {
    let library = try Library(path: libraryPath)
    let state = try state()
    let name = { (film: MovieID) in try library.identities.key(of: film)!.description }
    var lines: [String] = []
    for (id, record) in state.records {
      lines.append("\(try name(id)) \(record.film.label) \(record.rating.json.text) \(record.note.json.text)")
      for var viewing in record.viewings {
        let uid = try library.identities.hiddenID(of: viewing.id)!
        viewing.id = 0
        lines.append("\(uid) of \(try name(id)) \(viewing.json.text)")
      }
    }
    for list in state.listIDs {
      let entries = try state[list]!.entries.map { "\(try name($0.movie)) \($0.added.json.text) \($0.note.json.text)" }
      lines.append("\(list) \(entries) \(try state[list]!.cover.map(name) ?? "")")
    }
    lines += state.customLists.values.map { "\($0.id) \([$0.name, $0.description, $0.query].json.text)" }
    lines += try state.copies.values.map { "\($0.uid) of \(try name($0.film)) \($0.details)" }
    lines += try state.aliases.map { "\(try name($0)) is \(try name($1))" }
    lines += try state.matchDecisions.map { key, row in
      let slots = state.provenance[key]!.traces.map(\.slot)
      return "\(try library.identities.item(ofRow: key)!) \(try name(row.film)) \(row.basis) \(slots)"
    }
    lines += state.importSources.map { "\($0) \($1.fingerprints) \($1.lists.values.map(\.id).sorted())" }
    return (lines + state.fanClub.values.map(\.name) + state.filters.values.map(\.summary)).sorted()
  }
}

/// Carries and syncs until nothing is new anywhere, and expects all to agree then. Returns what the syncs said.
@discardableResult
func settle(_ machines: Sandbox..., sourceLocation: SourceLocation = #_sourceLocation) async throws -> String {
  try await settle(machines, sourceLocation: sourceLocation)
}

@discardableResult
func settle(_ machines: [Sandbox], _ context: Comment? = nil, sourceLocation: SourceLocation = #_sourceLocation)
  async throws -> String
{
  var said = ""
  var rounds = 0
  repeat {
    rounds += 1
    try #require(rounds <= 6, "they never come to rest. \(context ?? "")", sourceLocation: sourceLocation)
    for machine in machines {
      for other in machines { machine.fetch(from: other) }
      said += await machine.ok("sync", "--yes", "--offline", sourceLocation: sourceLocation).err
    }
  } while Set(machines.map(\.batches)).count > 1
  for machine in machines.dropFirst() {
    let differences = try Set(machine.sharedCollection()).symmetricDifference(machines[0].sharedCollection())
    try #require(differences.sorted() == [], context, sourceLocation: sourceLocation)
  }
  return said
}
