-- Chapter 1. The keeper tells the tale, and the shepherd opens the keep to whoever finds her lambs.
local d = diorama
local story = require "story"
local outdoors = require "outdoors"

story.chapter("sounds/shore.wav")
local bleat = d.sound("sounds/bleat.wav")
local flock = {} ---@type Entity[] the lambs that follow the player, in order
local asked = false

local function seek_lamb()
  for _, lamb in ipairs(d.all("Lamb")) do
    if not lamb.leader then return outdoors.goal(("Catch the lambs: %d of 3"):format(#flock), lamb) end
  end
  outdoors.goal("Lead the lambs to the shepherd", d.find("shepherd"))
end

local function open_gate()
  d.find("gate"):unlock()
  outdoors.goal("Follow the embers up to the keep", d.find("gate"))
end

story.define_person("Keeper", outdoors.face, function(self)
  story.talk(self, {
    "The lighthouse has gone out, and the boats are still at sea!",
    "Only the old flame under the keep will light it. The shepherd can let you in.",
    "Follow the embers to the village. Shift runs.",
  })
  if not asked and not d.state.pass then outdoors.goal("Find the shepherd in the village", d.find("shepherd")) end
end)

story.define_person("Shepherd", outdoors.face, function(self)
  if d.state.pass then
    story.talk(self, {"The keep is up the hill. Hurry, the sun is going!"})
  elseif #flock < 3 then
    story.talk(self, {"The keep? I can't leave with three lambs loose. Catch them for me!"})
    asked = true
    seek_lamb()
  else
    story.talk(self, {"All three! Here is my pass for the gate.", "Take the north lane, and ask the warden for the flame."})
    for _, lamb in ipairs(flock) do lamb.leader = lamb.leader == d.player() and self or lamb.leader end
    story.achieve("pass")
    open_gate()
  end
end)

d.define("Lamb", {
  look = "sprites/lamb.anim.json", width = 1.5, height = 1.05, directional = true, bright = true,
  start = function(self) self.home = {self:position()} end,
  step = function(self, dt)
    if self.leader then
      local x, _, z = self.leader:position()
      return outdoors.walk(self, x, z, 8 * dt, 1.6)
    end
    -- A loose lamb trots in a ring.
    local angle = d.time() * 0.9
    outdoors.walk(self, self.home[1] + 2.5 * math.cos(angle), self.home[3] + 2.5 * math.sin(angle), 3 * dt, 0)
    if not d.state.pass and self:distance(d.player()) < 1.6 then
      self.leader = flock[#flock] or d.player()
      flock[#flock + 1] = self
      asked = true
      bleat:play()
      seek_lamb()
    end
  end,
})

-- A saved game is offered, not forced: `use` takes it up, until the player has gathered something new.
local doors = {keep = d.door("keep.toml#gate"), cave = d.door("cave.json#mouth"), night = d.door("night.html#cave")}
local saved ---@type Progress?

d.on("step", function()
  if not saved or d.state.embers or not d.pressed("use") then return end
  for key, value in pairs(saved) do d.state[key] = value end
  doors[saved.place or "keep"]:enter()
end)

d.on("start", function()
  outdoors.trail {
    {-2.5, 51}, {-0.5, 46}, {0.7, 40}, {0, 33}, {-4, 26.5}, {-10, 21}, {-16, 16.5}, {-36, 11.5}, {-43, 11},
    {-22.5, -1}, {-18, -17}, {-17, -25}, {-21, -32}, {-28, -37.5}, {-36, -41}, {-43, -44.5}, {-48.5, -50},
  }
  if d.state.pass then return open_gate() end
  d.find("gate"):lock()
  d.find("gate"):on("enter", function()
    if not d.state.pass then d.say("The gate is shut. The shepherd in the village has a pass.", 4) end
  end)
  outdoors.goal("Go to the keeper", d.find("keeper"))
  saved = d.load()
  if saved and saved.lit then saved = nil end
  d.say(saved and "Welcome back. Press F to go on from where you stopped, or walk on to start again."
    or "THE DARK LIGHTHOUSE\nW A S D walk. The mouse, or the left and right arrows, look round.", 10)
end)
