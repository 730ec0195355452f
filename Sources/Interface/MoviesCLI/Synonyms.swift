extension MoviesProgram {
  /// The commands that people mean by words that are no command.
  static let synonyms: [String: [String]] = Dictionary(
    uniqueKeysWithValues: meanings.flatMap { words, commands in words.map { ($0, commands) } })

  private static let meanings: [(words: [String], commands: [String])] = [
    (["log", "watched", "saw", "view", "rewatch"], ["watch FILM"]),
    (["review", "write"], ["watch FILM --review TEXT", "diary edit FILM --review TEXT"]),
    (["reviews"], ["diary is:reviewed", "show FILM --reviews"]),
    (["like", "love", "favourite", "favorite"], ["list add liked FILM"]),
    (["unlike"], ["list remove liked FILM"]),
    (["liked", "likes", "favourites", "favorites"], ["list show liked"]),
    (["watchlist", "wishlist"], ["list show wishlist", "list add wishlist FILM"]),
    (["want", "wish"], ["list add wishlist FILM"]),
    (["add"], ["watch FILM", "list add LIST FILM"]),
    (["seen"], ["watch FILM", "list show seen"]),
    (["journal", "entries", "viewings", "logs", "recent"], ["diary"]),
    (["remove", "delete", "rm"], ["forget FILM", "diary remove FILM", "list remove LIST FILM"]),
    (["unwatch", "unlog"], ["diary remove FILM"]),
    (["rating", "star", "stars"], ["rate FILM R"]),
    (["info", "details"], ["show FILM"]),
    (["ls", "collection", "library", "films"], ["find", "list"]),
    (["random", "tonight"], ["pick"]),
    (["suggest"], ["recommend"]),
    (["popular", "trending", "top"], ["charts"]),
    (["shelf", "discs", "owned"], ["copies"]),
    (["letterboxd", "imdb", "trakt"], ["import FILE"]),
    (["plex", "jellyfin", "emby", "kodi"], ["source add"]),
    (["login", "signin", "token", "init", "setup", "auth token"], ["auth login"]),
    (["logout", "signout"], ["auth logout"]),
    (["server", "web", "phone", "app"], ["serve"]),
    (["settings", "set", "preferences"], ["config"]),
    (["update"], ["refresh", "sync"]),
    (["version"], ["--version"]),
    (["all", "commands"], ["help all"]),
    (["list new", "list make"], ["list create LIST"]),
    (["list rm"], ["list remove LIST FILM", "list delete LIST"]),
  ]
}
