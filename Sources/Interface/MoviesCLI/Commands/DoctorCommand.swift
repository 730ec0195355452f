import CommandKit
import MovieSwiftCore
import MoviesServices
import MoviesViews
import Platform
import TerminalKit

extension MoviesCommand {
  static let doctor: Self = Command(
    "doctor", "Check the library, the index, the shared folder, the cache, the token and the terminal.",
    details: """
      It offers to rebuild a faulty index, and to mend a damaged library: from what can still be read, or else from the \
      newest good snapshot. The damaged file is kept. In a script, --yes agrees to both. The exit code is 1 while the \
      library or its index is faulty.
      """,
    examples: ["doctor"]
  ) { _, session in
    let doctor = Doctor(try session.setup) { explanation, question in
      if let explanation, session.console.isInteractive { session.console.remark(explanation, .warning) }
      return session.flags.has(.yes) || session.console.isInteractive && session.console.confirm(question)
    }
    let findings = try await doctor.findings() + [session.graphicsFinding]
    let (console, isHealthy) = (session.console, !findings.contains { $0.status == .failed })
    try console.show(
      json: {
        let checks = findings.map { JSON.object(["name": $0.name, "status": $0.status.rawValue, "message": $0.text]) }
        let error = findings.first { $0.status == .failed }.map {
          JSON.object(["code": 1, "message": $0.text, "candidates": [JSON]()])
        }
        return JSON.object(["healthy": isHealthy, "checks": checks, "error": error])
      },
      records: { findings.map { [$0.name, $0.status.rawValue, $0.text] } },
      page: {
        findings.flatMap {
          Layout.hanging($0.status.sign + Line($0.name, .bold).fitted(to: 10), $0.text, to: console.width)
        }
      })
    if !isHealthy { throw AlreadyReported(kind: .failed) }
  }
}

extension Session {
  fileprivate var graphicsFinding: Finding {
    let method = (console.painter ?? Painter(environment: world.environment, colored: true)).method
    let advice =
      method == .symbols
      ? " If your terminal has graphics, set MOVIES_GRAPHICS to kitty, iterm2 or sixel; tmux passes none on." : ""
    return Finding(
      name: "graphics", status: .ok,
      text: method == .none ? "Posters are not drawn." : "Posters are drawn with \(method.rawValue).\(advice)")
  }
}

extension Finding.Status {
  fileprivate var sign: Line {
    switch self {
    case .ok: Line("✓ ", .seen)
    case .warning: Line("! ", .warning)
    case .failed: Line("✗ ", .failure)
    }
  }
}
