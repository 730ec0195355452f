import CommandKit
import MovieSwiftCore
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
    let doctor = Doctor(session: session)
    var findings = try doctor.library()
    if findings[0].status != .failed { findings += await doctor.folder() }
    findings += await [doctor.cache(), doctor.settings(), doctor.token(), doctor.graphics()]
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
