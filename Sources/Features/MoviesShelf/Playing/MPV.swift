import MovieSwiftCore
import Platform

/// Runs mpv on one file, and follows its playback through one end of a socket pair.
struct MPV {
  enum Event: Equatable {
    case length(Double)
    case position(Double)
    case seek
    /// The reason is `eof`, `quit`, `error` or the like. mpv also says `eof` for a seek past the end or a cut-off file.
    case end(reason: String)
  }

  private struct Message: Decodable {
    let event: String
    let name: String?
    let data: Double?
    let reason: String?
  }

  /// The first commands to send. mpv starts paused, so that nothing is played before its position is observed.
  private static let openingCommands: String = """
    {"command":["observe_property",1,"duration"]}
    {"command":["observe_property",2,"time-pos"]}
    {"command":["set_property","pause",false]}

    """
  /// No DVD has more bytes than this, so a larger disc image is a Blu-ray.
  private static let largestDVD: Int = 8_600_000_000

  /// The program, and any options that the user gave it.
  let command: [String]
  let environment: [String: String]
  let isQuiet: Bool

  /// Plays one part, and returns mpv's exit code, or nil if mpv could not be started or was killed.
  func play(_ part: CopyFiles.Part, of kind: CopyFiles.Kind, from start: Double, onEvent: (Event) -> Void) -> Int32? {
    let options =
      ["--pause", "--resume-playback=no", "--start=\(start.oneDecimal)"] + (isQuiet ? ["--no-terminal"] : [])
    return Subprocess.converse(
      with: { socket in command + options + ["--input-ipc-client=fd://\(socket)"] + Self.target(part, of: kind) },
      environment: environment, saying: Self.openingCommands, onLine: { line in Self.event(in: line).map(onEvent) })
  }

  /// Returns the arguments that name what to play. No path can pass for an option, and a playlist opens nothing else.
  static func target(_ part: CopyFiles.Part, of kind: CopyFiles.Kind) -> [String] {
    if kind == .video { return ["--access-references=no", "--", part.path] }
    let isDVD = kind == .dvd || kind == .image && part.size <= largestDVD
    return isDVD ? ["--dvd-device=" + part.path, "--", "dvd://"] : ["--bluray-device=" + part.path, "--", "bd://"]
  }

  static func event(in line: String) -> Event? {
    guard let message = try? line.decodedJSON(as: Message.self) else { return nil }
    return switch (message.event, message.name) {
    case ("property-change", "duration"): message.data.map(Event.length)
    case ("property-change", "time-pos"): message.data.map(Event.position)
    case ("seek", _): .seek
    case ("end-file", _): .end(reason: message.reason ?? "")
    default: nil
    }
  }
}
