import Platform

/// The English names of the languages that films are in.
enum Languages {
  /// The languages of ISO 639-1.
  private static let standard: String = """
    aa Afar, ab Abkhazian, ae Avestan, af Afrikaans, ak Akan, am Amharic, an Aragonese, ar Arabic, as Assamese, \
    av Avaric, ay Aymara, az Azerbaijani, ba Bashkir, be Belarusian, bg Bulgarian, bi Bislama, bm Bambara, bn Bengali, \
    bo Tibetan, br Breton, bs Bosnian, ca Catalan, ce Chechen, ch Chamorro, co Corsican, cr Cree, cs Czech, \
    cu Church Slavonic, cv Chuvash, cy Welsh, da Danish, de German, dv Dhivehi, dz Dzongkha, ee Ewe, el Greek, \
    en English, eo Esperanto, es Spanish, et Estonian, eu Basque, fa Persian, ff Fula, fi Finnish, fj Fijian, \
    fo Faroese, fr French, fy Frisian, ga Irish, gd Scottish Gaelic, gl Galician, gn Guarani, gu Gujarati, gv Manx, \
    ha Hausa, he Hebrew, hi Hindi, ho Hiri Motu, hr Croatian, ht Haitian Creole, hu Hungarian, hy Armenian, hz Herero, \
    ia Interlingua, id Indonesian, ie Interlingue, ig Igbo, ii Sichuan Yi, ik Inupiaq, io Ido, is Icelandic, \
    it Italian, iu Inuktitut, ja Japanese, jv Javanese, ka Georgian, kg Kongo, ki Kikuyu, kj Kuanyama, kk Kazakh, \
    kl Greenlandic, km Khmer, kn Kannada, ko Korean, kr Kanuri, ks Kashmiri, ku Kurdish, kv Komi, kw Cornish, \
    ky Kyrgyz, la Latin, lb Luxembourgish, lg Luganda, li Limburgish, ln Lingala, lo Lao, lt Lithuanian, \
    lu Luba-Katanga, lv Latvian, mg Malagasy, mh Marshallese, mi Māori, mk Macedonian, ml Malayalam, mn Mongolian, \
    mr Marathi, ms Malay, mt Maltese, my Burmese, na Nauruan, nb Norwegian Bokmål, nd North Ndebele, ne Nepali, \
    ng Ndonga, nl Dutch, nn Norwegian Nynorsk, no Norwegian, nr South Ndebele, nv Navajo, ny Chichewa, oc Occitan, \
    oj Ojibwe, om Oromo, or Odia, os Ossetian, pa Punjabi, pi Pali, pl Polish, ps Pashto, pt Portuguese, qu Quechua, \
    rm Romansh, rn Kirundi, ro Romanian, ru Russian, rw Kinyarwanda, sa Sanskrit, sc Sardinian, sd Sindhi, \
    se Northern Sami, sg Sango, si Sinhala, sk Slovak, sl Slovenian, sm Samoan, sn Shona, so Somali, sq Albanian, \
    sr Serbian, ss Swati, st Sotho, su Sundanese, sv Swedish, sw Swahili, ta Tamil, te Telugu, tg Tajik, th Thai, \
    ti Tigrinya, tk Turkmen, tl Tagalog, tn Tswana, to Tongan, tr Turkish, ts Tsonga, tt Tatar, tw Twi, ty Tahitian, \
    ug Uyghur, uk Ukrainian, ur Urdu, uz Uzbek, ve Venda, vi Vietnamese, vo Volapük, wa Walloon, wo Wolof, xh Xhosa, \
    yi Yiddish, yo Yoruba, za Zhuang, zh Chinese, zu Zulu
    """
  /// The codes that TMDB adds, and those that the standard has withdrawn.
  private static let extras: String = "bh Bihari, cn Cantonese, mo Moldovan, sh Serbo-Croatian, xx No language"

  /// The names by code. They are read from the tables on first use, which most commands never make.
  static let names: [String: String] = Dictionary(
    uniqueKeysWithValues: (entries(in: standard) + entries(in: extras)).map { entry in
      (String(decoding: entry.prefix(2), as: UTF8.self), String(decoding: entry.dropFirst(3), as: UTF8.self))
    })

  /// The codes by the folded key of each name, with some other names that are in common use.
  private static let codes: [String: String] = [
    "mandarin": "zh", "farsi": "fa", "filipino": "tl", "flemish": "nl", "castilian": "es", "slovene": "sl",
    "moldavian": "mo", "sinhalese": "si", "oriya": "or", "bangla": "bn", "bokmal": "nb", "nynorsk": "nn",
    "panjabi": "pa", "kirghiz": "ky", "uighur": "ug", "pushto": "ps", "kalaallisut": "kl", "divehi": "dv",
  ].merging(names.map { code, name in (Folding.key(name), code) }) { _, code in code }

  static func code(named name: String) -> String? { codes[Folding.key(name)] }

  /// Whether the code is one of ISO 639-1. This builds no dictionary, since every start checks the language setting.
  static func isStandard(_ code: String) -> Bool {
    entries(in: standard).contains { entry in entry.prefix(2).elementsEqual(code.utf8) }
  }

  private static func entries(in table: String) -> [Substring.UTF8View] {
    table.utf8.split(separator: UInt8(ascii: ",")).map { entry in entry.drop { $0 == UInt8(ascii: " ") } }
  }
}
