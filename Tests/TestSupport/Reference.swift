import Foundation
import Platform
import Testing

/// Other people's data, which is not part of the project. Tests that need it are skipped without it.
enum Reference {
  static let folder = ProcessInfo.processInfo.environment["MOVIES_REFERENCE_DATA"]?.nonEmpty

  static func path(_ name: String) -> String { "\(folder!)/\(name)" }

  static func text(_ name: String) throws -> String { try String(contentsOfFile: path(name), encoding: .utf8) }

  struct StandIn: Sendable {
    let process: Process
    let url: String

    func stop() { try? (process.standardInput as? Pipe)?.fileHandleForWriting.close() }
  }

  /// It stops when its standard input closes, which at the latest is when the tests end.
  static func startStandIn() async -> StandIn {
    await onThread {
      let (process, output) = (Process(), Pipe())
      process.executableURL = URL(filePath: "/bin/sh")
      process.arguments = ["-c", "python3 -B \"$0\" --shuffle & cat; kill -9 $!", path("tmdb/standin")]
      (process.standardInput, process.standardOutput) = (Pipe(), output)
      try! process.run()
      return StandIn(
        process: process, url: String(decoding: output.fileHandleForReading.availableData, as: UTF8.self).trimmed)
    }
  }
}

extension Trait where Self == ConditionTrait {
  static var needsReferenceData: Self { .enabled(if: Reference.folder != nil, "MOVIES_REFERENCE_DATA is not set") }
}
