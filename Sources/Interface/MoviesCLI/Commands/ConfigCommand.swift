import CommandKit
import MovieSwiftCore
import Platform
import TerminalKit

extension MoviesCommand {
  static let config: Self = Command(
    "config", "Show or change your settings.",
    details: """
      language is for titles and overviews, region for certificates and streaming, services are the ones that you have, \
      poster-cache is in megabytes, and player is the program for `movies play`. The value none puts the default back.
      """,
    arguments: [
      Argument("KEY", required: false, .oneOf(Settings.Key.allCases.map(\.rawValue))),
      Argument("VALUE", required: false, repeats: true),
    ], examples: ["config", "config region GB", "config services Netflix,MUBI"]
  ) { call, session in
    let settings = try session.setup.settings()
    guard let key = call.arguments.first.flatMap(Settings.Key.init) else {
      let keys = Settings.Key.allCases
      return try session.console.show(
        json: { JSON.fields(keys.map { ($0.rawValue, settings.json(of: $0)) }) },
        records: { keys.map { [$0.rawValue, settings.text(of: $0)] } },
        page: {
          keys.flatMap {
            Layout.hanging(
              Line($0.rawValue, .bold).fitted(to: 14), settings.text(of: $0).nonEmpty ?? "none",
              to: session.console.width)
          }
        })
    }
    guard call.arguments.count > 1 else {
      let text = settings.text(of: key)
      return try session.console.show(
        json: { JSON.fields([(key.rawValue, settings.json(of: key))]) }, records: { [[text]] }, page: { [Line(text)] })
    }
    let value = call.arguments.dropFirst().joined(separator: key == .services ? "," : " ")
    let (new, isChanged) = try session.setup.set([(key, value)])
    try session.report(
      Change(isChanged: isChanged, summary: "Set \(key.rawValue) to \(new.text(of: key).nonEmpty ?? "none")"))
    if key == .services { try? await session.services.browse.warnOfUnknownServices() }
  }
}
