import CommandKit
import Dispatch
import MovieSwiftCore
import MoviesViews
import MoviesWeb
import Platform
import TerminalKit

extension Option {
  fileprivate static let listen: Option = Option(
    "listen", value: "HOST:PORT",
    "Where to listen; 127.0.0.1:\(AppServer.Options.usualPort) by default. Port 0 takes a free one.")
  fileprivate static let lan: Option = Option("lan", "Listen on the home network, by plain http.")
  fileprivate static let proxyAddress: Option = Option("url", value: "URL", "The address that a proxy gives it.")
  fileprivate static let noPair: Option = Option("no-pair", "Show no pairing code, as when the output goes to a log.")
  fileprivate static let readOnly: Option = Option("read-only", "It can read your films, and change nothing.")
}

extension MoviesCommand {
  static let serve: Self = Command(
    "serve", "Run the web app, to log films from a phone.",
    details: """
      It shows a code to pair a device with, and shows nothing to one that is not paired. It runs until Ctrl-C. To open \
      with no connection, the app needs https, which a proxy such as Tailscale or Caddy gives it.
      """,
    options: [.listen, .lan, .proxyAddress, .noPair],
    examples: ["serve", "serve --lan", "serve --url https://desk.example.ts.net"]
  ) { call, session in
    let (options, services, console) = (try call.serverOptions(), try session.services, session.console)
    let endings = Signals.requestsToEnd()
    let server = try AppServer(services: services, options: options)
    let offer = call.has(.noPair) ? nil : try Devices(of: services).offerPairing()
    try session.show(offer, at: server.address.description)
    if server.address != server.listening { console.remark("Point the proxy at \(server.listening)") }
    if server.isOpenToNetwork {
      console.remark(
        "This is plain http: others on the network could read it, and the app can't open offline.", .warning)
    } else if options.proxy == nil {
      console.remark("Only this machine can reach it. For a phone, add --lan, or --url with a proxy's address.")
    }
    let ending = {
      for await _ in endings { break }
      // Every change is on the disk before it is answered, so a slow server elsewhere need not hold up the end.
      DispatchQueue.global().asyncAfter(deadline: .now() + 3) { _exit(0) }
    }
    await server.run(until: ending, warn: { console.remark($0, .warning) })
  }

  static let servePair: Self = Command(
    "serve pair", "Show a new code to pair a device with.",
    details: "The web app must be running. A code works once, within \(PairingOffer.minutes) minutes.",
    examples: ["serve pair"]
  ) { _, session in
    let devices = Devices(of: try session.services)
    guard let address = try devices.runningServer() else {
      throw Problem(.failed, "The web app is not running.", "Start it with `movies serve`, which shows a code too.")
    }
    try session.show(devices.offerPairing(), at: address)
  }

  static let serveDevices: Self = Command(
    "serve devices", "Show the paired devices and the tokens.", examples: ["serve devices"]
  ) {
    _, session in
    let devices = try Devices(of: session.services).all()
    try session.console.show(
      json: { devices.map(\.json) }, records: { devices.map { [$0.name, $0.kind.rawValue, $0.added.description] } },
      page: {
        let rows = devices.map { [Line($0.name, .bold), Line($0.kind.rawValue), Line($0.added.description, .dim)] }
        let table = Table([.init("Device", shrinksTo: 12), .init("Kind"), .init("Added")], rows: rows)
        return rows.isEmpty ? [] : table.lines(width: session.console.width)
      })
    if devices.isEmpty { session.console.remark("No device is paired. `movies serve` shows a code to pair one with.") }
  }

  static let serveToken: Self = Command(
    "serve token", "Make a token for a script, a phone's shortcut or Radarr.",
    details: "It is shown once. Send it as `Authorization: Bearer TOKEN`.", arguments: [Argument("NAME")],
    options: [.readOnly],
    examples: ["serve token shortcut", "serve token radarr --read-only"]
  ) { call, session in
    let (device, secret) = try Devices(of: session.services).makeToken(named: call[0], readOnly: call.has(.readOnly))
    try session.console.show(
      json: { device.json.adding(["token": secret]) }, records: { [[secret]] }, page: { [Line(secret, .bold)] })
    session.console.remark("Keep it now, since it can't be shown again. `movies serve revoke` ends it.")
  }

  static let serveRevoke: Self = Command(
    "serve revoke", "Shut a device or a token out, at once.", arguments: [Argument("NAME", joinsWords: true)],
    examples: ["serve revoke shortcut"]
  ) { call, session in
    let device = try Devices(of: session.services).revoke(named: call[0])
    try session.report(Change(isChanged: true, summary: "Revoked “\(device.name)”"))
  }
}

extension Device {
  fileprivate var json: JSON { .object(["name": name, "kind": kind.rawValue, "added": added]) }
}

extension Invocation {
  fileprivate func serverOptions() throws -> AppServer.Options {
    var options = AppServer.Options()
    options.isForLAN = has(.lan)
    options.proxy = try self[.proxyAddress].map(BaseAddress.init)
    guard let typed = self[.listen] else { return options }
    let colon = typed.lastIndex(of: ":")
    guard let port = (colon.map { typed[$0...].dropFirst() } ?? typed[...]).digits, port <= 65_535 else {
      throw UsageError("“\(typed)” has no port.", "Give --listen a host and a port, as in 127.0.0.1:8080.")
    }
    options.port = port
    options.host = colon.flatMap { String(typed[..<$0]).filter { !"[]".contains($0) }.nonEmpty }
    return options
  }
}

extension Session {
  /// It never goes through the pager, since the server must go on.
  fileprivate func show(_ offer: PairingOffer?, at address: String) throws {
    let link = offer.map { "\(address)pair?code=\($0.linkCode)" }
    guard console.format == .page else {
      return try console.show(
        json: { JSON.object(["url": address, "pair_url": link, "code": offer?.typedCode]) },
        records: { [[address, link ?? "", offer?.typedCode ?? ""]] }, page: { [] })
    }
    var lines = [Line("Your films are at ") + Line(address, .bold)]
    if let offer, let link {
      lines = (QRCode(link)?.lines ?? []) + lines
      lines.append(
        Line("Scan this to pair, or type ") + Line(offer.typedCode, .bold)
          + Line(" there, within \(PairingOffer.minutes) minutes."))
    }
    try console.write(lines.rendered(styled: console.isStyled))
  }
}
