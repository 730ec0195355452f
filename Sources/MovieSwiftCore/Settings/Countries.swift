import Platform

/// The countries that films are made in, by their codes at TMDB.
package enum Countries {
  /// The countries of ISO 3166-1 by their everyday names, and the former states that TMDB keeps for older films.
  private static let table: String = """
    AD Andorra, AE United Arab Emirates, AF Afghanistan, AG Antigua and Barbuda, AI Anguilla, AL Albania, AM Armenia, \
    AN Netherlands Antilles, AO Angola, AQ Antarctica, AR Argentina, AS American Samoa, AT Austria, AU Australia, \
    AW Aruba, AX Åland Islands, AZ Azerbaijan, BA Bosnia and Herzegovina, BB Barbados, BD Bangladesh, BE Belgium, \
    BF Burkina Faso, BG Bulgaria, BH Bahrain, BI Burundi, BJ Benin, BL Saint Barthélemy, BM Bermuda, BN Brunei, \
    BO Bolivia, BQ Caribbean Netherlands, BR Brazil, BS Bahamas, BT Bhutan, BU Burma, BV Bouvet Island, BW Botswana, \
    BY Belarus, BZ Belize, CA Canada, CC Cocos Islands, CD DR Congo, CF Central African Republic, CG Congo, \
    CH Switzerland, CI Côte d'Ivoire, CK Cook Islands, CL Chile, CM Cameroon, CN China, CO Colombia, CR Costa Rica, \
    CS Serbia and Montenegro, CU Cuba, CV Cape Verde, CW Curaçao, CX Christmas Island, CY Cyprus, CZ Czech Republic, \
    DE Germany, DJ Djibouti, DK Denmark, DM Dominica, DO Dominican Republic, DZ Algeria, EC Ecuador, EE Estonia, \
    EG Egypt, EH Western Sahara, ER Eritrea, ES Spain, ET Ethiopia, FI Finland, FJ Fiji, FK Falkland Islands, \
    FM Micronesia, FO Faroe Islands, FR France, GA Gabon, GB United Kingdom, GD Grenada, GE Georgia, \
    GF French Guiana, GG Guernsey, GH Ghana, GI Gibraltar, GL Greenland, GM Gambia, GN Guinea, GP Guadeloupe, \
    GQ Equatorial Guinea, GR Greece, GS South Georgia and the South Sandwich Islands, GT Guatemala, GU Guam, \
    GW Guinea-Bissau, GY Guyana, HK Hong Kong, HM Heard Island and McDonald Islands, HN Honduras, HR Croatia, \
    HT Haiti, HU Hungary, ID Indonesia, IE Ireland, IL Israel, IM Isle of Man, IN India, \
    IO British Indian Ocean Territory, IQ Iraq, IR Iran, IS Iceland, IT Italy, JE Jersey, JM Jamaica, JO Jordan, \
    JP Japan, KE Kenya, KG Kyrgyzstan, KH Cambodia, KI Kiribati, KM Comoros, KN Saint Kitts and Nevis, \
    KP North Korea, KR South Korea, KW Kuwait, KY Cayman Islands, KZ Kazakhstan, LA Laos, LB Lebanon, LC Saint Lucia, \
    LI Liechtenstein, LK Sri Lanka, LR Liberia, LS Lesotho, LT Lithuania, LU Luxembourg, LV Latvia, LY Libya, \
    MA Morocco, MC Monaco, MD Moldova, ME Montenegro, MF Saint Martin, MG Madagascar, MH Marshall Islands, \
    MK North Macedonia, ML Mali, MM Myanmar, MN Mongolia, MO Macao, MP Northern Mariana Islands, MQ Martinique, \
    MR Mauritania, MS Montserrat, MT Malta, MU Mauritius, MV Maldives, MW Malawi, MX Mexico, MY Malaysia, \
    MZ Mozambique, NA Namibia, NC New Caledonia, NE Niger, NF Norfolk Island, NG Nigeria, NI Nicaragua, \
    NL Netherlands, NO Norway, NP Nepal, NR Nauru, NU Niue, NZ New Zealand, OM Oman, PA Panama, PE Peru, \
    PF French Polynesia, PG Papua New Guinea, PH Philippines, PK Pakistan, PL Poland, PM Saint Pierre and Miquelon, \
    PN Pitcairn, PR Puerto Rico, PS Palestine, PT Portugal, PW Palau, PY Paraguay, QA Qatar, RE Réunion, RO Romania, \
    RS Serbia, RU Russia, RW Rwanda, SA Saudi Arabia, SB Solomon Islands, SC Seychelles, SD Sudan, SE Sweden, \
    SG Singapore, SH Saint Helena, SI Slovenia, SJ Svalbard and Jan Mayen, SK Slovakia, SL Sierra Leone, \
    SM San Marino, SN Senegal, SO Somalia, SR Suriname, SS South Sudan, ST Sao Tome and Principe, SU Soviet Union, \
    SV El Salvador, SX Sint Maarten, SY Syria, SZ Eswatini, TC Turks and Caicos Islands, TD Chad, \
    TF French Southern Territories, TG Togo, TH Thailand, TJ Tajikistan, TK Tokelau, TL Timor-Leste, TM Turkmenistan, \
    TN Tunisia, TO Tonga, TP East Timor, TR Turkey, TT Trinidad and Tobago, TV Tuvalu, TW Taiwan, TZ Tanzania, \
    UA Ukraine, UG Uganda, UM United States Minor Outlying Islands, US United States, UY Uruguay, UZ Uzbekistan, \
    VA Vatican City, VC Saint Vincent and the Grenadines, VE Venezuela, VG British Virgin Islands, \
    VI US Virgin Islands, VN Vietnam, VU Vanuatu, WF Wallis and Futuna, WS Samoa, XC Czechoslovakia, XG East Germany, \
    XI Northern Ireland, XK Kosovo, YE Yemen, YT Mayotte, YU Yugoslavia, ZA South Africa, ZM Zambia, ZR Zaire, \
    ZW Zimbabwe
    """

  private static let names: [String: String] = Dictionary(
    uniqueKeysWithValues: table.split(separator: ",").map(\.trimmed).map { entry in
      (String(entry.prefix(2)), String(entry.dropFirst(3)))
    })

  /// Other names for countries, by their folded key.
  private static let otherNames: [String: String] = [
    "uk": "GB", "britain": "GB", "greatbritain": "GB", "usa": "US", "america": "US", "unitedstatesofamerica": "US",
    "ussr": "SU", "czechia": "CZ", "turkiye": "TR", "holland": "NL", "ivorycoast": "CI", "westgermany": "DE",
    "uae": "AE",
  ]

  package static func name(of code: String) -> String { names[code] ?? code }

  /// Returns the codes for a code or an English name. Part of a name may fit several, as "korea" does.
  package static func codes(named typed: String) throws(Problem) -> [String] {
    let key = Folding.key(typed)
    if let code = otherNames[key] { return [code] }
    if names[key.uppercased()] != nil { return [key.uppercased()] }
    if let whole = names.first(where: { Folding.key($0.value) == key }) { return [whole.key] }
    let start = " " + Folding.spaced(typed)
    let partly = names.filter { " \(Folding.spaced($0.value))".contains(start) }.keys.sorted()
    // Two letters were meant as a code.
    if start.count > 3, !partly.isEmpty { return partly }
    let guess = Spelling.nearest(to: typed, among: names.values.sorted()).map { "Did you mean \($0)?" }
    throw Problem(
      .badInput, "“\(typed)” is no country.", guess ?? "Give its two letters or its name, as in country:jp.")
  }
}
