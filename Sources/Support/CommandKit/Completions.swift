import Platform

/// The shells that can complete. Each script only hands the line to the program, which knows its own commands.
package enum Shell: String, CaseIterable, Sendable {
  case bash, zsh, fish

  /// The hidden command that the scripts call, with the shell's name, the line so far and, from bash, its own
  /// idea of the last word. It prints a candidate a line, or exits with `wantsFiles`.
  package static let command: String = "__complete"
  package static let wantsFiles: Int32 = 9

  /// A candidate that ends in a colon is only the start of a word, and gets no space after it.
  package func script(for name: String) -> String {
    switch self {
    case .bash:
      """
      _\(name)() {
        local found
        COMPREPLY=()
        found=$(\(name) \(Self.command) bash "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null)
        if [[ $? == \(Self.wantsFiles) ]]; then compopt -o default; elif [[ $found ]]; then mapfile -t COMPREPLY <<<"$found"; fi
        if [[ ${COMPREPLY[0]} == *: ]]; then compopt -o nospace; fi
      }
      complete -F _\(name) \(name)

      """
    case .zsh:
      """
      #compdef \(name)
      _\(name)() {
        local found
        local -a candidates
        found=$(\(name) \(Self.command) zsh "${words[1,CURRENT-1]} $QIPREFIX$PREFIX" 2>/dev/null)
        if (( $? == \(Self.wantsFiles) )); then _files; return; fi
        candidates=(${(f)found})
        compadd -M 'm:{a-zA-Z}={A-Za-z}' -S '' -- ${(M)candidates:#*:}
        compadd -M 'm:{a-zA-Z}={A-Za-z}' -- ${candidates:#*:}
        (( compstate[nmatches] ))
      }
      if [[ $funcstack[1] == _\(name) ]]; then _\(name) "$@"; else compdef _\(name) \(name); fi

      """
    case .fish:
      """
      function __\(name)_complete
        \(name) \(Self.command) fish (commandline -cp | string collect) 2>/dev/null
        if test $status = \(Self.wantsFiles); __fish_complete_path (commandline -ct); end
      end
      complete -c \(name) -f -a '(__\(name)_complete)'

      """
    }
  }

  /// The candidates that fit what is typed, as this shell takes them. zsh and fish quote for themselves.
  package func reply(_ candidates: [String], to line: ShellLine, lastWord: String) -> String {
    let fitting = candidates.filter {
      $0.lowercased().hasPrefix(line.last.lowercased()) && !$0.unicodeScalars.contains(where: \.isInstruction)
    }
    guard self == .bash else { return fitting.map { $0 + "\n" }.joined() }
    // bash replaces only what follows the last colon or quote, and puts it in as it is.
    let kept = max(0, line.last.count - ShellLine((line.openQuote.map(String.init) ?? "") + lastWord).last.count)
    return fitting.map { candidate in
      candidate.unicodeScalars.dropFirst(candidate.prefix(kept).unicodeScalars.count).map { scalar -> String in
        let character = Character(scalar)
        switch line.openQuote {
        case "'": return character == "'" ? #"'\''"# : String(character)
        case "\"":
          return character == "!" ? #""\!""# : "\"$`\\".contains(character) ? "\\\(character)" : String(character)
        default:
          let plain = candidate.hasSuffix(":") ? "-_.,/:" : "-_.,/"
          return !character.isASCII || character.isLetter || character.isNumber || plain.contains(character)
            ? String(character) : "\\\(character)"
        }
      }.joined() + "\n"
    }.joined()
  }
}

/// A command line that is still being typed, cut into words as a shell would, with nothing expanded.
package struct ShellLine {
  /// Without the program's name and the last word.
  package private(set) var words: [String] = []
  package private(set) var last: String = ""
  private(set) var openQuote: Character?

  package init(_ line: String) {
    var rest = line[...]
    while let character = rest.popFirst() {
      if character == "\\", openQuote != "'" {
        last += rest.popFirst().map(String.init) ?? ""
      } else if character == openQuote || openQuote == nil && "\"'".contains(character) {
        openQuote = openQuote == nil ? character : nil
      } else if character.isWhitespace, openQuote == nil {
        if !last.isEmpty { words.append(last) }
        last = ""
      } else {
        last.append(character)
      }
    }
    words = Array(words.dropFirst())
  }
}

extension Program {
  /// The words that may come next, and the kind of value that may.
  package func completion(for line: ShellLine) -> (words: [String], values: Completion) {
    let (words, rest) = commandWords(in: line.words)
    let command = commands.first { $0.words == words }
    let options = options + (command?.options ?? [])
    var (position, awaited) = (0, Option?.none)
    for word in rest {
      if awaited.take() != nil { continue }
      if Self.isFlag(word) {
        awaited = options.first { $0.valueName != nil && $0.isSpelt(word) }
      } else {
        position += 1
      }
    }
    if let awaited { return ([], awaited.completion) }
    if line.last.hasPrefix("-") { return (options.map { "--" + $0.name }, .nothing) }
    let argument = command?.arguments[safe: position] ?? command?.arguments.last.flatMap { $0.repeats ? $0 : nil }
    return (position == 0 ? nextWords(after: words) : [], argument?.completion ?? .nothing)
  }
}
