import Foundation
import Testing

/// Whether this run rewrites the fixtures instead of checking them.
let isRecording = ProcessInfo.processInfo.environment["MOVIES_RECORD"] == "1"

/// Compares text with its fixture.
func expectGolden(_ text: String, _ name: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
  let file = fixtures.appending(path: name)
  if isRecording {
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try text.write(to: file, atomically: true, encoding: .utf8)
  }
  let kept = try String(contentsOf: file, encoding: .utf8).components(separatedBy: "\n")
  let changes = text.components(separatedBy: "\n").difference(from: kept).map {
    switch $0 {
    case .insert(_, let line, _): "+" + line
    case .remove(_, let line, _): "-" + line
    }
  }
  #expect(
    changes == [], "\(name) differs. If that is meant, run the tests with MOVIES_RECORD=1.",
    sourceLocation: sourceLocation)
}
