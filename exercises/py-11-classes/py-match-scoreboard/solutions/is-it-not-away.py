class Match:
    def __init__(self, home, away):
        self.home = home
        self.away = away
        self.home_goals = 0
        self.away_goals = 0

    def goal(self, team):
        if team != self.away:
            self.home_goals += 1
        else:
            self.away_goals = self.away_goals + 1

    def __str__(self):
        return f"{self.home} {self.home_goals}-{self.away_goals} {self.away}"
