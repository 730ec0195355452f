extension StarterFilms {
  /// TMDB id, title, year and directors.
  static let table: String = """
    348|Alien|1979|Ridley Scott
    679|Aliens|1986|James Cameron
    8077|Alien³|1992|David Fincher
    8078|Alien Resurrection|1997|Jean-Pierre Jeunet
    126889|Alien: Covenant|2017|Ridley Scott
    70981|Prometheus|2012|Ridley Scott
    78|Blade Runner|1982|Ridley Scott
    335984|Blade Runner 2049|2017|Denis Villeneuve
    98|Gladiator|2000|Ridley Scott
    1541|Thelma & Louise|1991|Ridley Scott
    62|2001: A Space Odyssey|1968|Stanley Kubrick
    185|A Clockwork Orange|1971|Stanley Kubrick
    694|The Shining|1980|Stanley Kubrick
    600|Full Metal Jacket|1987|Stanley Kubrick
    3175|Barry Lyndon|1975|Stanley Kubrick
    975|Paths of Glory|1957|Stanley Kubrick
    238|The Godfather|1972|Francis Ford Coppola
    240|The Godfather Part II|1974|Francis Ford Coppola
    28|Apocalypse Now|1979|Francis Ford Coppola
    592|The Conversation|1974|Francis Ford Coppola
    278|The Shawshank Redemption|1994|Frank Darabont
    497|The Green Mile|1999|Frank Darabont
    680|Pulp Fiction|1994|Quentin Tarantino
    500|Reservoir Dogs|1992|Quentin Tarantino
    24|Kill Bill: Vol. 1|2003|Quentin Tarantino
    16869|Inglourious Basterds|2009|Quentin Tarantino
    68718|Django Unchained|2012|Quentin Tarantino
    550|Fight Club|1999|David Fincher
    807|Se7en|1995|David Fincher
    1949|Zodiac|2007|David Fincher
    37799|The Social Network|2010|David Fincher
    210577|Gone Girl|2014|David Fincher
    155|The Dark Knight|2008|Christopher Nolan
    27205|Inception|2010|Christopher Nolan
    157336|Interstellar|2014|Christopher Nolan
    77|Memento|2000|Christopher Nolan
    1124|The Prestige|2006|Christopher Nolan
    872585|Oppenheimer|2023|Christopher Nolan
    603|The Matrix|1999|Lana Wachowski, Lilly Wachowski
    13|Forrest Gump|1994|Robert Zemeckis
    105|Back to the Future|1985|Robert Zemeckis
    11|Star Wars|1977|George Lucas
    1891|The Empire Strikes Back|1980|Irvin Kershner
    1892|Return of the Jedi|1983|Richard Marquand
    120|The Lord of the Rings: The Fellowship of the Ring|2001|Peter Jackson
    121|The Lord of the Rings: The Two Towers|2002|Peter Jackson
    122|The Lord of the Rings: The Return of the King|2003|Peter Jackson
    578|Jaws|1975|Steven Spielberg
    85|Raiders of the Lost Ark|1981|Steven Spielberg
    601|E.T. the Extra-Terrestrial|1982|Steven Spielberg
    329|Jurassic Park|1993|Steven Spielberg
    424|Schindler's List|1993|Steven Spielberg
    857|Saving Private Ryan|1998|Steven Spielberg
    840|Close Encounters of the Third Kind|1977|Steven Spielberg
    103|Taxi Driver|1976|Martin Scorsese
    1578|Raging Bull|1980|Martin Scorsese
    769|GoodFellas|1990|Martin Scorsese
    1422|The Departed|2006|Martin Scorsese
    106646|The Wolf of Wall Street|2013|Martin Scorsese
    539|Psycho|1960|Alfred Hitchcock
    426|Vertigo|1958|Alfred Hitchcock
    567|Rear Window|1954|Alfred Hitchcock
    213|North by Northwest|1959|Alfred Hitchcock
    571|The Birds|1963|Alfred Hitchcock
    15|Citizen Kane|1941|Orson Welles
    289|Casablanca|1943|Michael Curtiz
    389|12 Angry Men|1957|Sidney Lumet
    10774|Network|1976|Sidney Lumet
    599|Sunset Boulevard|1950|Billy Wilder
    239|Some Like It Hot|1959|Billy Wilder
    284|The Apartment|1960|Billy Wilder
    996|Double Indemnity|1944|Billy Wilder
    872|Singin' in the Rain|1952|Gene Kelly, Stanley Donen
    630|The Wizard of Oz|1939|Victor Fleming
    1585|It's a Wonderful Life|1946|Frank Capra
    947|Lawrence of Arabia|1962|David Lean
    1092|The Third Man|1949|Carol Reed
    3082|Modern Times|1936|Charlie Chaplin
    901|City Lights|1931|Charlie Chaplin
    19|Metropolis|1927|Fritz Lang
    832|M|1931|Fritz Lang
    653|Nosferatu|1922|F. W. Murnau
    346|Seven Samurai|1954|Akira Kurosawa
    548|Rashomon|1950|Akira Kurosawa
    3782|Ikiru|1952|Akira Kurosawa
    11645|Ran|1985|Akira Kurosawa
    18148|Tokyo Story|1953|Yasujirō Ozu
    129|Spirited Away|2001|Hayao Miyazaki
    8392|My Neighbor Totoro|1988|Hayao Miyazaki
    128|Princess Mononoke|1997|Hayao Miyazaki
    4935|Howl's Moving Castle|2004|Hayao Miyazaki
    12477|Grave of the Fireflies|1988|Isao Takahata
    149|Akira|1988|Katsuhiro Otomo
    372058|Your Name.|2016|Makoto Shinkai
    505192|Shoplifters|2018|Hirokazu Kore-eda
    496243|Parasite|2019|Bong Joon-ho
    11423|Memories of Murder|2003|Bong Joon-ho
    670|Oldboy|2003|Park Chan-wook
    290098|The Handmaiden|2016|Park Chan-wook
    843|In the Mood for Love|2000|Wong Kar-wai
    11104|Chungking Express|1994|Wong Kar-wai
    146|Crouching Tiger, Hidden Dragon|2000|Ang Lee
    142|Brokeback Mountain|2005|Ang Lee
    490|The Seventh Seal|1957|Ingmar Bergman
    797|Persona|1966|Ingmar Bergman
    422|8½|1963|Federico Fellini
    439|La Dolce Vita|1960|Federico Fellini
    5156|Bicycle Thieves|1948|Vittorio De Sica
    11216|Cinema Paradiso|1988|Giuseppe Tornatore
    429|The Good, the Bad and the Ugly|1966|Sergio Leone
    335|Once Upon a Time in the West|1968|Sergio Leone
    147|The 400 Blows|1959|François Truffaut
    269|Breathless|1960|Jean-Luc Godard
    194|Amélie|2001|Jean-Pierre Jeunet
    406|La Haine|1995|Mathieu Kassovitz
    531428|Portrait of a Lady on Fire|2019|Céline Sciamma
    1398|Stalker|1979|Andrei Tarkovsky
    593|Solaris|1972|Andrei Tarkovsky
    582|The Lives of Others|2006|Florian Henckel von Donnersmarck
    655|Paris, Texas|1984|Wim Wenders
    598|City of God|2002|Fernando Meirelles
    1417|Pan's Labyrinth|2006|Guillermo del Toro
    60243|A Separation|2011|Asghar Farhadi
    9693|Children of Men|2006|Alfonso Cuarón
    49047|Gravity|2013|Alfonso Cuarón
    275|Fargo|1996|Joel Coen
    115|The Big Lebowski|1998|Joel Coen
    6977|No Country for Old Men|2007|Joel Coen, Ethan Coen
    7345|There Will Be Blood|2007|Paul Thomas Anderson
    4995|Boogie Nights|1997|Paul Thomas Anderson
    1018|Mulholland Drive|2001|David Lynch
    793|Blue Velvet|1986|David Lynch
    120467|The Grand Budapest Hotel|2014|Wes Anderson
    9428|The Royal Tenenbaums|2001|Wes Anderson
    38|Eternal Sunshine of the Spotless Mind|2004|Michel Gondry
    153|Lost in Translation|2003|Sofia Coppola
    152601|Her|2013|Spike Jonze
    76|Before Sunrise|1995|Richard Linklater
    85350|Boyhood|2014|Richard Linklater
    376867|Moonlight|2016|Barry Jenkins
    391713|Lady Bird|2017|Greta Gerwig
    346698|Barbie|2023|Greta Gerwig
    244786|Whiplash|2014|Damien Chazelle
    313369|La La Land|2016|Damien Chazelle
    329865|Arrival|2016|Denis Villeneuve
    438631|Dune|2021|Denis Villeneuve
    264660|Ex Machina|2015|Alex Garland
    419430|Get Out|2017|Jordan Peele
    493922|Hereditary|2018|Ari Aster
    545611|Everything Everywhere All at Once|2022|Daniel Kwan, Daniel Scheinert
    76341|Mad Max: Fury Road|2015|George Miller
    218|The Terminator|1984|James Cameron
    280|Terminator 2: Judgment Day|1991|James Cameron
    597|Titanic|1997|James Cameron
    19995|Avatar|2009|James Cameron
    1091|The Thing|1982|John Carpenter
    948|Halloween|1978|John Carpenter
    9552|The Exorcist|1973|William Friedkin
    805|Rosemary's Baby|1968|Roman Polanski
    829|Chinatown|1974|Roman Polanski
    274|The Silence of the Lambs|1991|Jonathan Demme
    745|The Sixth Sense|1999|M. Night Shyamalan
    629|The Usual Suspects|1995|Bryan Singer
    949|Heat|1995|Michael Mann
    562|Die Hard|1988|John McTiernan
    106|Predator|1987|John McTiernan
    5548|RoboCop|1987|Paul Verhoeven
    9426|The Fly|1986|David Cronenberg
    68|Brazil|1985|Terry Gilliam
    762|Monty Python and the Holy Grail|1975|Terry Gilliam, Terry Jones
    510|One Flew Over the Cuckoo's Nest|1975|Miloš Forman
    279|Amadeus|1984|Miloš Forman
    1366|Rocky|1976|John G. Avildsen
    703|Annie Hall|1977|Woody Allen
    37247|The Graduate|1967|Mike Nichols
    925|Do the Right Thing|1989|Spike Lee
    33|Unforgiven|1992|Clint Eastwood
    137|Groundhog Day|1993|Harold Ramis
    620|Ghostbusters|1984|Ivan Reitman
    2493|The Princess Bride|1987|Rob Reiner
    639|When Harry Met Sally...|1989|Rob Reiner
    235|Stand by Me|1986|Rob Reiner
    207|Dead Poets Society|1989|Peter Weir
    37165|The Truman Show|1998|Peter Weir
    489|Good Will Hunting|1997|Gus Van Sant
    627|Trainspotting|1996|Danny Boyle
    713|The Piano|1993|Jane Campion
    747|Shaun of the Dead|2004|Edgar Wright
    161|Ocean's Eleven|2001|Steven Soderbergh
    557|Spider-Man|2002|Sam Raimi
    862|Toy Story|1995|John Lasseter
    12|Finding Nemo|2003|Andrew Stanton
    10681|WALL·E|2008|Andrew Stanton
    14160|Up|2009|Pete Docter
    2062|Ratatouille|2007|Brad Bird
    8587|The Lion King|1994|Roger Allers, Rob Minkoff
    530915|1917|2019|Sam Mendes
    546554|Knives Out|2019|Rian Johnson
    36557|Casino Royale|2006|Martin Campbell
    64690|Drive|2011|Nicolas Winding Refn
    """
}
