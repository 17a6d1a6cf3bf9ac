class Match:
    def __init__(self, home, away):
        self.home = home
        self.away = away
        self.home_goals = 0
        self.away_goals = 0

    def goal(self, team):
        if ___:
            self.home_goals += 1
        else:
            ___

    def ___(self):
        ___ f"{self.home} {self.home_goals}-{___} {self.away}"
