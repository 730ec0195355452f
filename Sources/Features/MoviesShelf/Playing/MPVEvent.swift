import MovieSwiftCore
import Platform

/// What mpv reports over its socket.
enum MPVEvent: Equatable {
  /// mpv has begun to open a file, which `path` will name.
  case opening
  case path(String)
  /// Whether ordered chapters make a cut of the file, whose length then differs from that of its tracks.
  case isCut(Bool)
  case length(Double)
  case position(Double)
  /// A new value of one of `keptOptions`.
  case option(name: String, value: String)
  case seekBegan
  case seekEnded
  /// mpv holds the last frame. A seek past the end gets there too, and so does a cut-off file.
  case reachedEnd
  /// The reason is `eof`, `stop`, `quit`, `error` or the like.
  case closed(reason: String)
  case idle

  /// The options that hold the viewer's choice of sound, subtitles and cut. The properties of the same names would
  /// also report what mpv chose by itself, such as no sound where there is no device.
  static let keptOptions: [String] = ["aid", "sid", "sub-visibility", "edition"]

  /// The commands that make mpv report these events, starting with the present values.
  static let subscription: [String] =
    [#"["unobserve_property",1]"#]
    + ["path", "file-format", "duration", "time-pos", "eof-reached"].map { #"["observe_property",1,"\#($0)"]"# }
    + keptOptions.map { #"["observe_property_string",1,"options/\#($0)"]"# }
}

extension MPVEvent {
  private struct Message: Decodable {
    let event: String
    let name: String?
    let reason: String?
  }

  private struct Property<Value: Decodable>: Decodable {
    let data: Value
  }

  /// Returns nil for a line that says nothing of use, such as the answer to a command.
  init?(line: String) {
    guard let message = try? line.decodedJSON(as: Message.self) else { return nil }
    let event: MPVEvent? =
      switch message.event {
      case "property-change": Self.change(of: message.name ?? "", in: line)
      case "start-file": .opening
      case "seek": .seekBegan
      case "playback-restart": .seekEnded
      case "end-file": .closed(reason: message.reason ?? "")
      case "idle": .idle
      default: nil
      }
    guard let event else { return nil }
    self = event
  }

  private static func change(of property: String, in line: String) -> MPVEvent? {
    func value<Value: Decodable>(_: Value.Type) -> Value? { try? line.decodedJSON(as: Property<Value>.self).data }
    switch property {
    case "path": return value(String.self).map(MPVEvent.path)
    case "file-format": return value(String.self).map { .isCut($0.hasPrefix("mkv_oc")) }
    case "duration": return value(Double.self).map(MPVEvent.length)
    case "time-pos": return value(Double.self).map(MPVEvent.position)
    case "eof-reached": return value(Bool.self) == true ? .reachedEnd : nil
    default:
      guard let name = keptOptions.first(where: { property == "options/" + $0 }) else { return nil }
      return value(String.self).map { .option(name: name, value: $0) }
    }
  }
}
