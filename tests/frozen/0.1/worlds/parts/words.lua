return {greeting = "Grüß dich", farewell = "Adieu"}
