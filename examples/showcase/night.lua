-- Chapter 4. The lamp is lit, the boats come home, and every ember goes up as a firework.
local d = diorama
local story = require "story"
local outdoors = require "outdoors"

story.chapter("sounds/shore.wav", "night")
local bang, victory = d.sound("sounds/firework.wav"), d.sound("../../art/sounds/win.wav")
local party = d.door("#party")

d.define("Beam", {look = "models/beam.glb", clip = "turn"})
d.define("Firework", {look = "sprites/firework.anim.json", width = 22, height = 22, bright = true})
d.define("Lamb", {look = "sprites/lamb.anim.json", width = 1.5, height = 1.05, directional = true})

d.define("Flame", {
  look = "sprites/flame.anim.json", width = 1.4, height = 1.4, bright = true,
  step = function(self, dt)
    local x, y, z = self:position()
    local to_x, to_y, to_z = (d.state.lit and d.find("lighthouse") or d.player()):position()
    to_y = to_y + (d.state.lit and 16 or 1.7)
    self:move(x + (to_x - x) * 5 * dt, y + (to_y - y) * 5 * dt, z + (to_z - z) * 5 * dt)
  end,
})

d.define("Boat", {
  look = "../island/models/boat.glb", clip = "bob",
  step = function(self, dt)
    local x, y, z = self:position()
    self:move(x, y, z + (self.berth - z) * 0.3 * dt)
  end,
})

story.define_person("Shepherd", outdoors.face, function(self) story.talk(self, {"Even the lambs stayed up for this."}) end)
story.define_person("Warden", outdoors.face, function(self) story.talk(self, {"I knew the key was somewhere safe."}) end)
story.define_person("Keeper", outdoors.face, function(self)
  if not d.state.lit then return story.talk(self, {"Not to me! Up to the lighthouse with it!"}) end
  if self.thanked then return end
  self.thanked = true
  story.talk(self, {"Every boat is home. The island won't forget this."})
  d.after(4, function()
    victory:play()
    d.finish("The lighthouse burns again.\nYou found " .. story.score() .. ".")
  end)
end)

---@param left integer
local function launch(left)
  if left == 0 then return end
  local rocket = d.spawn("Firework", math.random(-35, 35), math.random(8, 22), math.random(-5, 15))
  bang:play()
  d.after(1.2, function() rocket:remove() end)
  d.after(0.55, function() launch(left - 1) end)
end

local function celebrate()
  party:enter()
  for i, x in ipairs {-10, 2.5, 9} do d.spawn("Boat", x, 0, 74 + 2 * i, {berth = 66}):turn(0) end
  launch(d.state.embers or 0)
  outdoors.goal("Join the keeper on the beach", d.find("keeper"))
  d.say("Later, down at the jetty...", 3)
end

d.on("start", function()
  d.spawn("Flame", d.player():position())
  outdoors.trail {{27, -70.5}, {34, -68.5}, {41, -65.5}, {47, -62}}
  outdoors.goal("Carry the flame to the lighthouse door", d.find("lamp"))
  d.say("You come up on the cliffs. Night has fallen.", 4)
  d.find("lamp"):on("enter", function()
    if d.state.lit then return end
    story.achieve("lit")
    d.say("The flame leaps up the tower!", 3)
    d.after(0.8, function() d.spawn("Beam", d.find("lighthouse"):position()) end)
    d.after(3.5, celebrate)
  end)
end)
