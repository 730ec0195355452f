import Platform

/// Checks codes for languages and regions. TMDB ignores one that it doesn't know, so a slip would go unnoticed.
package enum Codes {
  /// The codes of ISO 3166-1, and Kosovo's.
  private static let regions: String = """
    AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ CA \
    CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO FR GA \
    GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP \
    KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS \
    MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS \
    RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM TN TO TR TT TV TW \
    TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS XK YE YT ZA ZM ZW
    """

  /// Returns a code such as `de` or `de-DE`, from text in any case and with either separator.
  package static func language(_ text: String) throws(Problem) -> String {
    let parts = text.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "_" }
    let region = parts[safe: 1].flatMap { try? Self.region(String($0)) }
    guard Languages.isStandard(parts[0].lowercased()), parts.count == (region == nil ? 1 : 2) else {
      throw Problem(
        .badInput, "“\(text)” is no language code.", "Use two letters, with a region or without: de, or pt-BR.")
    }
    return parts[0].lowercased() + (region.map { "-" + $0 } ?? "")
  }

  package static func region(_ text: String) throws(Problem) -> String {
    let code = text.uppercased() == "UK" ? "GB" : text.uppercased()
    guard isIn(regions, code) else {
      throw Problem(.badInput, "“\(text)” is no region code.", "Use a country's two letters, such as US, GB or DE.")
    }
    return code
  }

  package static func name(ofLanguage code: String) -> String { Languages.names[code] ?? code }

  /// The code for a film's language, given as a code or by its English name.
  package static func filmLanguage(_ text: String) -> String? {
    text.utf8.count == 2 ? text.lowercased() : Languages.code(named: text)
  }

  private static func isIn(_ codes: String, _ code: String) -> Bool {
    codes.utf8.split(separator: 0x20).contains { $0.elementsEqual(code.utf8) }
  }
}
