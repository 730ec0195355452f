// The first lines of the files in Letterboxd's export.

let diaryHeader = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date\n"
let reviewsHeader = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
let watchedHeader = "Date,Name,Year,Letterboxd URI\n"
