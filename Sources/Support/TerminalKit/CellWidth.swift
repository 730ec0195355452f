import CUTF8Proc

extension Character {
  /// The number of terminal cells that the character takes.
  package var cellWidth: Int {
    if isASCII { return 1 }
    var width = 0
    for scalar in unicodeScalars {
      switch scalar.value {
      // A variation selector, a skin tone or a joiner makes the whole cluster one emoji; so does a flag's letter.
      case 0xfe0f, 0x1f3fb...0x1f3ff, 0x1f1e6...0x1f1ff: return 2
      case 0x200d where width == 2: return 2
      case 0x1160...0x11ff: continue  // The vowel and final consonant of a Korean syllable add no width.
      default:
        let code = Int32(scalar.value)
        // Terminals give a cell to the spacing vowel signs of Indic scripts; utf8proc gives none.
        if utf8proc_category(code) == UTF8PROC_CATEGORY_MC {
          width += 1
        } else {
          width += scalar.properties.isEmojiPresentation ? 2 : Int(utf8proc_charwidth(code))
        }
      }
    }
    return width
  }
}

extension String {
  package var cellWidth: Int {
    utf8.allSatisfy { $0 < 0x80 } ? utf8.count : reduce(0) { $0 + $1.cellWidth }
  }
}
