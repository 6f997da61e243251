-- Chapter 3. The flame lies in a cave, seen from the side. Here y runs down, and a position is a top-left corner.
local d = diorama
local story = require "story"

story.chapter("sounds/deep.wav", "cave")
story.define_ember("ember", 1)
local boing, kindle = d.sound("../../art/sounds/sprout.wav"), d.sound("../../art/sounds/fire.wav")
local splash, ouch = d.sound("../island/sounds/splash.wav"), d.sound("../../art/sounds/hurt.wav")

local refuge = {3, 16} -- where a mishap puts the player back

---@param sound Sound
---@return fun(self: Entity, other: Entity)
local function mishap(sound)
  return function(_, other)
    if other ~= d.player() then return end
    sound:play()
    other:move(refuge[1], refuge[2])
    other:push(0, 0, 0)
  end
end

d.define("Pool", {touch = mishap(splash)})

d.define("Bat", {
  look = "bat",
  properties = {across = 0, down = 0}, -- how far it swings; cave.json gives each bat its own
  start = function(self) self.x, self.y = self:position() end,
  step = function(self)
    local swing = math.sin(d.time() * 1.6)
    self:move(self.x + self.across * swing, self.y + self.down * swing)
  end,
  touch = mishap(ouch),
})

d.define("Lantern", {
  look = "lantern",
  step = function(self)
    local x, y = self:position()
    if self.lit or d.player():position() < x then return end
    self.lit, refuge = true, {x + 0.5, y + 1}
    self:set("lit", 1)
    kindle:play()
  end,
})

d.define("Mushroom", {
  look = "mushroom",
  touch = function(_, other)
    if other ~= d.player() then return end
    other:push(0, -21, 0)
    boing:play()
  end,
})

d.define("Ice", {
  look = "ice", solid = true,
  touch = function(self, other)
    if other ~= d.player() then return end
    if not d.state.flame then return d.say("Solid ice. The flame would melt it.", 3) end
    splash:play()
    self:remove()
  end,
})

d.define("Flame", {
  look = "flame",
  touch = function(_, other)
    if other ~= d.player() or d.state.flame then return end
    story.achieve("flame")
    story.goal("Carry the flame out, to the right")
    d.say("The old flame! It follows you.", 4)
  end,
  step = function(self, dt)
    if not d.state.flame then return end
    local x, y = self:position()
    local to_x, to_y = d.player():position()
    self:move(x + (to_x - 1.5 - x) * 4 * dt, y + (to_y - 2.6 - y) * 4 * dt)
  end,
})

d.on("start", function()
  story.goal(d.state.flame and "Carry the flame out, to the right" or "Find the flame, to the right")
  d.say("The arrows move, and Space jumps. Hold it to jump higher.", 6)
end)
