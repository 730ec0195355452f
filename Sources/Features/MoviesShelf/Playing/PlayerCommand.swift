import Platform

/// The program and the options that the `player` setting names.
struct PlayerCommand {
  /// What Flatpak calls mpv, both as a program and after `flatpak run`.
  private static let flatpakID: String = "io.mpv.Mpv"

  let words: [String]

  /// Reads quotes and a leading `~/` as a shell would. The path of a program needs no quotes, even with spaces in it.
  init(_ setting: String, home: String?) {
    let expanded = { (word: String) in word.hasPrefix("~/") ? Files.absolute(word, home: home) : word }
    if Files.exists(expanded(setting)) {
      words = [expanded(setting)]
    } else {
      let typed = Subprocess.words(in: setting) ?? setting.split(whereSeparator: \.isWhitespace).map(String.init)
      words = typed.map(expanded)
    }
  }

  var program: String { words.first ?? "" }

  /// Whether it starts mpv, by itself or through another program, as in `nice mpv` or `flatpak run io.mpv.Mpv`.
  var isMPV: Bool {
    zip([""] + words, words).contains { previous, word in
      guard !word.hasPrefix("-") else { return false }
      let pieces = word.split(separator: "/")
      // After an option, "mpv" is that option's value.
      return pieces.contains { $0 == Self.flatpakID } || pieces.last == "mpv" && !previous.hasPrefix("-")
    }
  }
}
