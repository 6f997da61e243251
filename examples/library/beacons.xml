<Scene sky="#223355">
  <Terrain world-size="120" max-height="6"/>
  <GameObject place="at: 0 -6; align-to-terrain: 0">
    <Beacon name="near" pos="0 1 0"><PointLight color="orange" intensity="8"/></Beacon>
  </GameObject>
  <GameObject place="at: 0 -18; align-to-terrain: 0">
    <Beacon name="far" pos="0 1 0" reach="4" color="cyan"/>
  </GameObject>
  <!-- These lie behind the player, who never gets to them. -->
  <SpawnGroup count="12" base-y-offset="1" region-min="-40 0 10" region-max="40 0 40">
    <Beacon/>
  </SpawnGroup>
</Scene>
