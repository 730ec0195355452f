import MovieSwiftCore
import Platform

/// Runs mpv on one file, and talks to it through one end of a socket pair.
struct MPV {
  /// What mpv is to open.
  struct Target: Equatable {
    /// An absolute path or a disc's address, so that it can't pass for an option.
    let address: String
    var options: [String] = []
  }

  enum Request: Equatable {
    case subscribe, quit
  }

  /// These hold for every file, including those that a script adds. They override the user's mpv.conf.
  private static let commonOptions: [String] = [
    // Nothing is played before its position is observed.
    "--pause", "--idle=no", "--loop-playlist=no",
    // The positions that mpv keeps for itself are neither used nor changed.
    "--resume-playback=no", "--save-position-on-quit=no",
    // A playlist that is named like a video opens nothing.
    "--access-references=no", "--demuxer-lavf-o-add=protocol_whitelist=file",
  ]
  /// mpv stops at the last frame, so it does not go on to a file that a script has added.
  private static let endingOptions: [String] = ["--keep-open=always", "--loop-file=no"]
  /// Ordered chapters need references, and Matroska's own can only name files in the same folder. Subtitles, sound and
  /// covers beside the film get the same permission, so they are kept from the demuxers that read playlists.
  private static let matroskaOptions: [String] = [
    "--access-references=yes", "--demuxer=mkv", "--sub-demuxer=lavf", "--audio-demuxer=lavf", "--cover-art-auto=no",
  ]
  private static let matroskaSignature: [UInt8] = [0x1a, 0x45, 0xdf, 0xa3]

  let command: PlayerCommand
  let environment: [String: String]
  let isQuiet: Bool

  /// Returns mpv's exit code, or nil if mpv could not be started or was killed.
  func play(_ target: Target, resuming playback: Playback, onEvent: (MPVEvent) -> Request?) -> Int32? {
    let options = (isQuiet ? ["--no-terminal"] : []) + Self.arguments(for: target, resuming: playback)
    return Subprocess.converse(
      with: { socket in command.words + ["--input-ipc-client=fd://\(socket)"] + options },
      environment: environment, quietly: isQuiet,
      saying: Self.text(of: MPVEvent.subscription + [#"["set_property","pause",false]"#]),
      answering: { line in
        switch MPVEvent(line: line).flatMap(onEvent) {
        case .subscribe: Self.text(of: MPVEvent.subscription)
        case .quit: Self.text(of: [#"["quit"]"#])
        case nil: nil
        }
      })
  }

  /// Options between `--{` and `--}` hold for that file alone, and override a profile for its kind of file.
  static func arguments(for target: Target, resuming playback: Playback) -> [String] {
    let chosen = MPVEvent.keptOptions.compactMap { name in playback.options?[name].map { "--\(name)=\($0)" } }
    let own = ["--start=\(playback.position.oneDecimal)"] + endingOptions + target.options
    return commonOptions + chosen + ["--{"] + own + [target.address, "--}"]
  }

  /// Looks at the start of the file, since its name may not say what it is.
  static func target(_ part: CopyFiles.Part, of kind: CopyFiles.Kind) -> Target {
    let dvd = Target(address: "dvd://", options: ["--dvd-device=" + part.path])
    let bluRay = Target(address: "bd://", options: ["--bluray-device=" + part.path])
    switch kind {
    case .dvd: return dvd
    case .bluRay: return bluRay
    case .image:
      let header = Files.firstBytes(DiscImage.headerSize, of: part.path)
      return DiscImage.isBluRay(header: header, size: part.size) ? bluRay : dvd
    case .video:
      let isMatroska = Files.firstBytes(matroskaSignature.count, of: part.path) == matroskaSignature
      return Target(address: part.path, options: isMatroska ? matroskaOptions : [])
    }
  }

  private static func text(of commands: [String]) -> String { commands.map { #"{"command":\#($0)}"# + "\n" }.joined() }
}
