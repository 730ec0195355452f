import Platform

/// A shell that has a completion script. The script only hands the line to the program, which knows its own commands.
package enum Shell: String, CaseIterable, Sendable {
  case bash, zsh, fish

  /// The hidden command that the scripts call with the shell's name, the line so far and, from bash, what bash takes
  /// for the last word. It prints one candidate a line, or exits with `wantsFiles`.
  package static let command: String = "__complete"
  package static let wantsFiles: Int32 = 9

  /// Returns the completion script. A candidate that ends in a colon only starts a word, and gets no space after it.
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

  /// Returns the candidates that fit the typed word, one a line. Only bash needs them quoted.
  package func reply(_ candidates: [String], to line: ShellLine, lastWord: String) -> String {
    let fitting = candidates.filter {
      $0.lowercased().hasPrefix(line.last.lowercased()) && !$0.unicodeScalars.contains(where: \.isInstruction)
    }
    guard self == .bash else { return fitting.map { $0 + "\n" }.joined() }
    // bash replaces only what follows the last colon or quote, and inserts the reply as it is.
    let replaced = ShellLine((line.openQuote.map(String.init) ?? "") + lastWord).last
    let keptCount = max(0, line.last.count - replaced.count)
    return fitting.map { candidate in
      let rest = candidate.unicodeScalars.dropFirst(candidate.prefix(keptCount).unicodeScalars.count)
      return rest.map { Self.escaped(Character($0), of: candidate, inside: line.openQuote) }.joined() + "\n"
    }.joined()
  }

  /// Escapes one character of a candidate for bash, inside the quote that is open.
  private static func escaped(_ character: Character, of candidate: String, inside quote: Character?) -> String {
    switch quote {
    case "'": return character == "'" ? #"'\''"# : String(character)
    case "\"" where character == "!": return #""\!""#
    case "\"": return "\"$`\\".contains(character) ? "\\\(character)" : String(character)
    default:
      let plain = candidate.hasSuffix(":") ? "-_.,/:" : "-_.,/"
      let isSafe = !character.isASCII || character.isLetter || character.isNumber || plain.contains(character)
      return isSafe ? String(character) : "\\\(character)"
    }
  }
}

/// A command line that is still being typed, cut into words as a shell would, with nothing expanded.
package struct ShellLine {
  /// The finished words, which leave out the program's name and the last word.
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
  /// Returns the command words or flags that may come next, and the kind of value that may.
  package func completion(for line: ShellLine) -> (words: [String], values: Completion) {
    let (words, rest) = commandWords(in: line.words)
    let command = commands.first { $0.words == words }
    let options = options + (command?.options ?? [])
    var position = 0
    var optionAwaitingValue: Option?
    for word in rest {
      if optionAwaitingValue.take() != nil { continue }
      if Self.isFlag(word) {
        optionAwaitingValue = options.first { $0.valueName != nil && $0.isSpelt(word) }
      } else {
        position += 1
      }
    }
    if let optionAwaitingValue { return ([], optionAwaitingValue.completion) }
    // An older name is offered only once no present name fits what has been typed.
    func offered(_ present: [String], older: [String]) -> [String] {
      present.contains { $0.hasPrefix(line.last) } ? present : present + older
    }
    if line.last.hasPrefix("-") {
      let present = options.filter { !$0.isSuperseded }.map(\.name)
      let older = options.filter(\.isSuperseded).map(\.name) + options.compactMap(\.olderName)
      return (offered(present.map { "--" + $0 }, older: older.map { "--" + $0 }), .nothing)
    }
    let next = offered(nextWords(after: words), older: words.isEmpty ? commands.compactMap(\.olderName) : [])
    let argument = command?.arguments[safe: position] ?? command?.arguments.last.flatMap { $0.repeats ? $0 : nil }
    return (position == 0 ? next : [], argument?.completion ?? .nothing)
  }
}
